/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Marked accesses, as the Linux memory model calls them: READ_ONCE(), atomic_t,
 * bit operations and barriers are made of these. Each access is a scheduling
 * point, is atomic to ThreadSanitizer, and gives exactly the happens-before
 * edges of its order. Sizes are 1, 2, 4 or 8.
 */
#ifndef CQFUZZ_KERNEL_MARKED_H
#define CQFUZZ_KERNEL_MARKED_H

#include "sim/points.h"

enum marked_order {
	MARKED_RELAXED = 0,
	MARKED_ACQUIRE = 1,
	MARKED_RELEASE = 2,
	MARKED_FULL = MARKED_ACQUIRE | MARKED_RELEASE,
};

enum marked_op {
	MARKED_ADD,
	MARKED_AND,
	MARKED_OR,
	MARKED_XOR,
	MARKED_SWAP,
};

/*
 * An 8-byte POINT_READ_ONCE also acquires, since it may fetch a pointer and
 * the kernel orders accesses through it: that is rcu_dereference().
 */
unsigned long marked_load(enum sim_point point, const volatile void *address,
			  unsigned int size, enum marked_order order);
void marked_store(enum sim_point point, volatile void *address,
		  unsigned int size, enum marked_order order,
		  unsigned long value);

/* Both return the old value. A failed compare orders nothing. */
unsigned long marked_modify(enum sim_point point, volatile void *address,
			    unsigned int size, enum marked_order order,
			    enum marked_op op, unsigned long operand);
unsigned long marked_cmpxchg(volatile void *address, unsigned int size,
			     enum marked_order order, unsigned long expected,
			     unsigned long value);

/*
 * A barrier. MARKED_RELEASE makes the actor's next marked write a release, and
 * MARKED_ACQUIRE makes its last few marked reads acquires. Not a point.
 */
void marked_fence(enum marked_order order);

/* data_race(): the plain accesses of @expr race on purpose. */
void marked_allow_races(_Bool allowed);

#define marked_data_race(expr)               \
	({                                   \
		marked_allow_races(true);    \
		__auto_type __racy = (expr); \
		marked_allow_races(false);   \
		__racy;                      \
	})

#endif
