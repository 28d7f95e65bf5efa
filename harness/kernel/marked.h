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
 * A POINT_READ_ONCE that fetches a pointer also orders the accesses that go
 * through that pointer, which makes it rcu_dereference(). An index that is
 * fetched so orders nothing.
 */
unsigned long marked_load(enum sim_point point, const volatile void *address,
			  unsigned int size, enum marked_order order);
void marked_store(enum sim_point point, volatile void *address,
		  unsigned int size, enum marked_order order,
		  unsigned long value);

/*
 * Both return the old value. With MARKED_FULL, they are also full barriers. A
 * failed compare orders nothing.
 */
unsigned long marked_modify(enum sim_point point, volatile void *address,
			    unsigned int size, enum marked_order order,
			    enum marked_op op, unsigned long operand);
unsigned long marked_cmpxchg(volatile void *address, unsigned int size,
			     enum marked_order order, unsigned long expected,
			     unsigned long value);

/*
 * This is a barrier, and no point. With MARKED_RELEASE, each later marked write
 * of the actor releases what came before the barrier, and nothing after it.
 * With MARKED_ACQUIRE, each earlier marked read acquires from here on.
 */
void marked_fence(enum marked_order order);

/*
 * Linux builds the acquire and release forms of an atomic operation from the
 * relaxed one. These give that order to the marked access just after, or just
 * before.
 */
void marked_release_next(void);
void marked_acquire_last(void);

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
