/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Lockdep's annotations, which Linux compiles away without CONFIG_LOCKDEP. The
 * reference headers and the overlay route them here, so that code which lockdep
 * accepts gives no finding. None of these calls is a point.
 */
#ifndef CQFUZZ_KERNEL_LOCKDEP_H
#define CQFUZZ_KERNEL_LOCKDEP_H

/* With this subclass, any number of one class may be held, as under a nest lock. */
#define KERNEL_NEST_LOCK (-1)

/* The caller's next acquisition is in @subclass. This returns @lock. */
void *kernel_lock_nested(void *lock, int subclass);
#define lock_in_subclass(lock, subclass) \
	((__typeof__(&*(lock)))kernel_lock_nested(lock, subclass))

/* Moves @lock to another class. With a NULL @key, only the subclass changes. */
void kernel_lock_set_class(void *lock, const char *name, const void *key,
			   int subclass);
void kernel_lock_set_unchecked(void *lock);

/* Tells whether the running actor holds the lock, of whatever kind. */
_Bool kernel_lock_is_held(const void *lock);

#endif
