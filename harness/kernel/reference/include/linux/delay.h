/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* A sleep lets others run, promises nothing of what they do, and is no edge. */
#ifndef _LINUX_DELAY_H
#define _LINUX_DELAY_H

#include <linux/jiffies.h>

void msleep(unsigned int ms);
void usleep_range_state(unsigned long min_us, unsigned long max_us,
			unsigned int state);

#define usleep_range(min_us, max_us) usleep_range_state(min_us, max_us, 0)

#endif
