/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* BUG() and WARN() as findings. */
#ifndef CQFUZZ_LINUX_ASM_BUG_H
#define CQFUZZ_LINUX_ASM_BUG_H

#include <linux/instrumentation.h>
#include <linux/objtool.h>
#include <linux/stringify.h>

#include "kernel/bug.h"

#define HAVE_ARCH_BUG
#define HAVE_ARCH_BUG_ON
#define BUG_ON(condition) ((condition) ? kernel_bug(#condition) : (void)0)
#define BUG() kernel_bug("BUG()")

#define warn_if(condition, text)                               \
	({                                                     \
		bool __warns = (condition);                    \
		if (__warns)                                   \
			kernel_warn(__FILE__, __LINE__, text); \
		__warns;                                       \
	})

/* Each warning counts, so "once" needs no flag for two CPUs to race on. */
#define WARN_ON(condition) warn_if(condition, #condition)
#define WARN_ON_ONCE(condition) warn_if(condition, #condition)
#define WARN(condition, format, ...) warn_if(condition, format)

#include <asm-generic/bug.h>

#undef WARN_ONCE
#define WARN_ONCE WARN

#endif
