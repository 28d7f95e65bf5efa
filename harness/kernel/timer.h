/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Timers, as delayed work needs them. This header is for the primitives only.
 * None of these calls is a point, so a work item's pending bit and its timer
 * change in one step.
 */
#ifndef CQFUZZ_KERNEL_TIMER_H
#define CQFUZZ_KERNEL_TIMER_H

#include "base/types.h"

struct timer_list;

/* Reports a timer that was never set up, or was overwritten while pending. */
void timer_check(const struct timer_list *timer);
/* Arms @timer, which is not pending. A negative @cpu stands for any. */
void timer_arm(struct timer_list *timer, unsigned long expires, int cpu);
/* Returns whether @timer was pending. A running handler is not waited for. */
bool timer_disarm(struct timer_list *timer);

#endif
