/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * A count that goes up from zero or down through it is a finding.
 *
 * Edges: every decrement -> the one that reaches zero. Increments give none.
 */
#ifndef _LINUX_REFCOUNT_H
#define _LINUX_REFCOUNT_H

#include <linux/atomic.h>

typedef struct refcount_struct {
	atomic_t refs;
} refcount_t;

#define REFCOUNT_INIT(n) { .refs = ATOMIC_INIT(n) }

__noreturn void __refcount_broken(const refcount_t *r, const char *how);

static inline void refcount_set(refcount_t *r, int n)
{
	atomic_set(&r->refs, n);
}

static inline unsigned int refcount_read(const refcount_t *r)
{
	return atomic_read(&r->refs);
}

static inline void refcount_inc(refcount_t *r)
{
	if (__atomic_add(1, &r->refs, MARKED_RELAXED) <= 0)
		__refcount_broken(r, "raised from zero");
}

static inline bool __must_check refcount_inc_not_zero(refcount_t *r)
{
	return __atomic_add_unless(&r->refs, 1, 0, MARKED_RELAXED);
}

static inline bool __must_check refcount_dec_and_test(refcount_t *r)
{
	int old = __atomic_add(-1, &r->refs, MARKED_RELEASE);

	if (old <= 0)
		__refcount_broken(r, "dropped below zero");
	if (old > 1)
		return false;
	smp_acquire__after_ctrl_dep();
	return true;
}

static inline void refcount_dec(refcount_t *r)
{
	if (__atomic_add(-1, &r->refs, MARKED_RELEASE) <= 1)
		__refcount_broken(r, "dropped to zero with nobody to free it");
}

#endif
