/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Who is an RCU reader: an actor inside rcu_read_lock(), or one that keeps
 * anything off its CPU. For the primitives only.
 */
#ifndef CQFUZZ_KERNEL_READER_H
#define CQFUZZ_KERNEL_READER_H

#include "base/types.h"

unsigned int kernel_rcu_depth(void);
void kernel_rcu_enter(void);
void kernel_rcu_leave(void);

/* One grace period, with its edges. Not a point. */
void kernel_wait_for_readers(void);

#endif
