/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Initcalls go in the table that kernel_boot() runs. */
#ifndef CQFUZZ_LINUX_OVER_INIT_H
#define CQFUZZ_LINUX_OVER_INIT_H

#include_next <linux/init.h>

#include "kernel/boot.h"

#undef ___define_initcall
#undef __exitcall

/* The first character of @level is its digit: "4", or "4s". */
#define ___define_initcall(fn, level, section) \
	KERNEL_INITCALL(fn, #level[0] - '0')
#define __exitcall(fn) KERNEL_EXITCALL(fn)

#endif
