/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Each operation is a point. As in Linux's memory model, one that changes the
 * value and returns something is fully ordered, unless its name says otherwise
 * or its condition fails; the rest order nothing.
 */
#ifndef _LINUX_ATOMIC_H
#define _LINUX_ATOMIC_H

#include <linux/types.h>

#define ATOMIC_INIT(value) { (value) }

#define __marked_modify(p, order, op, operand)                \
	((__force typeof(*(p)))marked_modify(                 \
		POINT_ATOMIC_RMW, p, sizeof(*(p)), order, op, \
		(__force unsigned long)(operand)))

#define xchg(p, value) __marked_modify(p, MARKED_FULL, MARKED_SWAP, value)
#define cmpxchg(p, old, new)                                                \
	((__force typeof(*(p)))marked_cmpxchg(p, sizeof(*(p)), MARKED_FULL, \
					      (__force unsigned long)(old), \
					      (__force unsigned long)(new)))

static inline int atomic_read(const atomic_t *v)
{
	return __marked_load(POINT_ATOMIC_READ, &v->counter, MARKED_RELAXED);
}

static inline int atomic_read_acquire(const atomic_t *v)
{
	return __marked_load(POINT_ATOMIC_READ, &v->counter, MARKED_ACQUIRE);
}

static inline void atomic_set(atomic_t *v, int value)
{
	__marked_store(POINT_ATOMIC_SET, &v->counter, MARKED_RELAXED, value);
}

static inline void atomic_set_release(atomic_t *v, int value)
{
	__marked_store(POINT_ATOMIC_SET, &v->counter, MARKED_RELEASE, value);
}

static inline int __atomic_add(int n, atomic_t *v, enum marked_order order)
{
	return __marked_modify(&v->counter, order, MARKED_ADD, n);
}

static inline int atomic_add_return(int n, atomic_t *v)
{
	return __atomic_add(n, v, MARKED_FULL) + n;
}

#define atomic_add(n, v) ((void)__atomic_add(n, v, MARKED_RELAXED))
#define atomic_sub(n, v) atomic_add(-(n), v)
#define atomic_inc(v) atomic_add(1, v)
#define atomic_dec(v) atomic_add(-1, v)
#define atomic_fetch_add(n, v) __atomic_add(n, v, MARKED_FULL)
#define atomic_fetch_inc(v) atomic_fetch_add(1, v)
#define atomic_sub_return(n, v) atomic_add_return(-(n), v)
#define atomic_inc_return(v) atomic_add_return(1, v)
#define atomic_dec_return(v) atomic_add_return(-1, v)
#define atomic_dec_and_test(v) (atomic_dec_return(v) == 0)
#define atomic_sub_and_test(n, v) (atomic_sub_return(n, v) == 0)
#define atomic_xchg(v, value) xchg(&(v)->counter, value)
#define atomic_cmpxchg(v, old, new) cmpxchg(&(v)->counter, old, new)

static inline int __atomic_add_unless(atomic_t *v, int n, int unless,
				      enum marked_order order)
{
	int expected, seen = atomic_read(v);

	do {
		expected = seen;
		if (expected == unless)
			break;
		seen = marked_cmpxchg(&v->counter, sizeof(v->counter), order,
				      expected, expected + n);
	} while (seen != expected);
	return seen;
}

#define atomic_fetch_add_unless(v, n, unless) \
	__atomic_add_unless(v, n, unless, MARKED_FULL)

static inline bool atomic_add_unless(atomic_t *v, int n, int unless)
{
	return atomic_fetch_add_unless(v, n, unless) != unless;
}

#define atomic_inc_not_zero(v) atomic_add_unless(v, 1, 0)

#endif
