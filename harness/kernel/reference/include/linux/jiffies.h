/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Virtual time. jiffies catches up after a sleep and when a softirq starts. */
#ifndef _LINUX_JIFFIES_H
#define _LINUX_JIFFIES_H

#include <linux/types.h>

#define HZ 1000

extern unsigned long volatile jiffies;

#define msecs_to_jiffies(ms) ((unsigned long)(ms))
#define time_after(a, b) ((long)((b) - (a)) < 0)
#define time_before(a, b) time_after(b, a)

#endif
