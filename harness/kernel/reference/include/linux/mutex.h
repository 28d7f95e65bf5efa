/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Mutual exclusion that may sleep, in no promised order. Only the holder
 * unlocks. An unlock may touch the mutex after another task has taken it, so a
 * mutex cannot keep its own memory alive.
 *
 * Edge: an unlock -> the next lock. A failed trylock gives none.
 */
#ifndef _LINUX_MUTEX_H
#define _LINUX_MUTEX_H

#include <linux/lockdep.h>

struct mutex {
	atomic_long_t owner;
};

#define DEFINE_MUTEX(name) struct mutex name = { { 0 } }
#define mutex_init(lock) __init_in_class(__mutex_init, lock, #lock)
#define mutex_destroy(lock) ((void)WARN_ON(mutex_is_locked(lock)))
#define mutex_lock_nested(lock, subclass) \
	mutex_lock(lock_in_subclass(lock, subclass))
#define mutex_lock_interruptible_nested(lock, subclass) \
	mutex_lock_interruptible(lock_in_subclass(lock, subclass))
#define mutex_lock_killable_nested(lock, subclass) \
	mutex_lock_killable(lock_in_subclass(lock, subclass))
#define mutex_lock_nest_lock(lock, outer) \
	(lockdep_assert_held(outer), mutex_lock_nested(lock, KERNEL_NEST_LOCK))

void __mutex_init(struct mutex *lock, const char *name,
		  struct lock_class_key *key);
void mutex_lock(struct mutex *lock);
int __must_check mutex_lock_interruptible(struct mutex *lock);
int __must_check mutex_lock_killable(struct mutex *lock);
int mutex_trylock(struct mutex *lock);
void mutex_unlock(struct mutex *lock);
bool mutex_is_locked(struct mutex *lock);

#endif
