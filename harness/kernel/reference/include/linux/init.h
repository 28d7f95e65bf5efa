/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
#ifndef _LINUX_INIT_H
#define _LINUX_INIT_H

#include "kernel/boot.h"

#define __init
#define __exit

#define core_initcall(fn) KERNEL_INITCALL(fn, 1)
#define subsys_initcall(fn) KERNEL_INITCALL(fn, 4)
#define fs_initcall(fn) KERNEL_INITCALL(fn, 5)
#define device_initcall(fn) KERNEL_INITCALL(fn, 6)
#define late_initcall(fn) KERNEL_INITCALL(fn, 7)

#endif
