/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * RCU read-side sections, for the primitives only. An actor is a reader inside
 * rcu_read_lock(), and whenever it has preemption, softirqs or interrupts off.
 * A grace period waits for the readers that were there when it began.
 */
#ifndef CQFUZZ_KERNEL_READER_H
#define CQFUZZ_KERNEL_READER_H

#include "base/types.h"

unsigned int kernel_rcu_depth(void);
void kernel_rcu_enter(void);
void kernel_rcu_leave(void);

/* Waits for one grace period, and gives its edges. This is not a point. */
void kernel_wait_for_readers(void);

#endif
