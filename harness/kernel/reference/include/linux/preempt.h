/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* See kernel/context.h for the edges. No call here is a point. */
#ifndef _LINUX_PREEMPT_H
#define _LINUX_PREEMPT_H

#include "kernel/context.h"

#define PREEMPT_OFFSET 0x1
#define SOFTIRQ_OFFSET 0x100
#define SOFTIRQ_DISABLE_OFFSET (2 * SOFTIRQ_OFFSET)
#define SOFTIRQ_MASK 0xff00
#define HARDIRQ_OFFSET 0x10000
#define HARDIRQ_MASK 0xf0000

#define preempt_count() kernel_preempt_count()
#define preempt_disable() kernel_preempt_add(PREEMPT_OFFSET)
#define preempt_enable() kernel_preempt_sub(PREEMPT_OFFSET)
#define migrate_disable() kernel_migrate_disable()
#define migrate_enable() kernel_migrate_enable()

#define in_hardirq() (preempt_count() & HARDIRQ_MASK)
#define in_softirq() (preempt_count() & SOFTIRQ_MASK)
#define in_serving_softirq() (preempt_count() & SOFTIRQ_OFFSET)
#define in_interrupt() (preempt_count() & (HARDIRQ_MASK | SOFTIRQ_MASK))
#define in_task() (!(preempt_count() & (HARDIRQ_MASK | SOFTIRQ_OFFSET)))
#define in_atomic() (preempt_count() != 0)

#endif
