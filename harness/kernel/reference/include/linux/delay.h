/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* A sleep lets others run, promises nothing of what they do, and is no edge. */
#ifndef _LINUX_DELAY_H
#define _LINUX_DELAY_H

#include <linux/jiffies.h>

#include "kernel/context.h"

void msleep(unsigned int ms);
unsigned long msleep_interruptible(unsigned int ms);
void usleep_range_state(unsigned long min_us, unsigned long max_us,
			unsigned int state);

#define usleep_range(min_us, max_us) usleep_range_state(min_us, max_us, 0)
#define ssleep(seconds) msleep((seconds) * 1000)

/* These spin, and so may be called in any context. */
#define ndelay(ns) kernel_spin_for(ns)
#define udelay(us) ndelay((us) * 1000UL)
#define mdelay(ms) udelay((ms) * 1000UL)
#define cpu_relax() ndelay(0)

#endif
