/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * A small lockdep. It reports deadlocks that could happen, judged from what one
 * run did with each class of lock: the order of acquisition, and the use inside
 * interrupts and with interrupts on.
 */
#ifndef CQFUZZ_KERNEL_LOCK_CLASS_H
#define CQFUZZ_KERNEL_LOCK_CLASS_H

#include "sim/trace.h"

struct lock_kind;

struct lock_kind *lock_class_find(const char *name, const void *key);
const char *lock_class_name(const struct lock_kind *class);

/* The running actor holds one of @outer, and may wait for @lock of @inner. */
void lock_class_order(struct lock_kind *outer, struct lock_kind *inner,
		      const void *lock);

/* The running actor holds the spinlock @lock, or with @waits may spin for it. */
void lock_class_use(struct lock_kind *class, const void *lock, bool waits);

#endif
