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

enum lock_wait {
	WAITS_EXCLUSIVE,
	/* Such a reader waits behind a writer that is itself only waiting. */
	WAITS_SHARED,
	/* Such a reader waits only for a writer that holds the lock. */
	WAITS_RECURSIVE,
};

/* Locks with one @key are one class. The first @name given for it stays. */
struct lock_kind *lock_class_find(const char *name, const void *key);
/* Each subclass is a class of its own. Subclass 0 is the class itself. */
struct lock_kind *lock_subclass(struct lock_kind *class, int subclass);
const char *lock_class_name(const struct lock_kind *class);

/* The running actor holds one of @outer, and may wait for @lock of @inner. */
void lock_class_order(struct lock_kind *outer, bool outer_shared,
		      struct lock_kind *inner, enum lock_wait wait,
		      const void *lock);

/* The running actor holds the spinning @lock, or with @waits may spin for it. */
void lock_class_use(struct lock_kind *class, const void *lock, bool shared,
		    bool waits);

#endif
