/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
#ifndef _LINUX_BOTTOM_HALF_H
#define _LINUX_BOTTOM_HALF_H

#include <linux/preempt.h>

void __local_bh_enable_ip(unsigned long ip, unsigned int count);

#define local_bh_disable() kernel_preempt_add(SOFTIRQ_DISABLE_OFFSET)
#define local_bh_enable() __local_bh_enable_ip(0, SOFTIRQ_DISABLE_OFFSET)

#endif
