/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
#ifndef _LINUX_KTIME_H
#define _LINUX_KTIME_H

#include <linux/jiffies.h>

/* Virtual nanoseconds since boot. */
ktime_t ktime_get(void);

#define ktime_us_delta(later, earlier) (((later) - (earlier)) / 1000)

#endif
