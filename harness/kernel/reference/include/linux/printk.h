/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Messages are checked against their formats, and then compiled out. */
#ifndef _LINUX_PRINTK_H
#define _LINUX_PRINTK_H

#include <linux/types.h>

/* Never defined: no call survives compilation. */
__printf(1, 2) int __printk_check(const char *fmt, ...);

#define printk(...) ((void)(0 && __printk_check(__VA_ARGS__)))
#define pr_err(...) printk(__VA_ARGS__)
#define pr_warn(...) printk(__VA_ARGS__)
#define pr_warn_once(...) printk(__VA_ARGS__)
#define pr_info(...) printk(__VA_ARGS__)
#define pr_debug(...) printk(__VA_ARGS__)

#endif
