/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The build forces this into everything that is compiled against a Linux tree's
 * headers. It brings in the configuration, as kbuild does, and keeps every
 * variable where a snapshot can find it.
 */
#ifndef CQFUZZ_KERNEL_LINUX_PRELUDE_H
#define CQFUZZ_KERNEL_LINUX_PRELUDE_H

#include <linux/kconfig.h>
#include <linux/compiler_types.h>

/* A variable in a section of its own would not be put back between runs. */
#undef __section
#define __section(name)

#endif
