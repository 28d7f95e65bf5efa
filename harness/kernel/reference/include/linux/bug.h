/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* A warning is a finding, so the _ONCE forms need no memory of their own. */
#ifndef _LINUX_BUG_H
#define _LINUX_BUG_H

#include <linux/printk.h>

#include "kernel/bug.h"

#define __warn_if(condition, text)                             \
	({                                                     \
		bool __warned = !!(condition);                 \
		if (unlikely(__warned))                        \
			kernel_warn(__FILE__, __LINE__, text); \
		__warned;                                      \
	})

#define WARN_ON(condition) __warn_if(condition, #condition)
#define WARN_ON_ONCE(condition) __warn_if(condition, #condition)
#define WARN(condition, fmt, ...)           \
	({                                  \
		printk(fmt, ##__VA_ARGS__); \
		__warn_if(condition, fmt);  \
	})
#define WARN_ONCE(condition, ...) WARN(condition, __VA_ARGS__)

#define BUG() kernel_bug("BUG()")
#define BUG_ON(condition)                       \
	do {                                    \
		if (unlikely(condition))        \
			kernel_bug(#condition); \
	} while (0)

#endif
