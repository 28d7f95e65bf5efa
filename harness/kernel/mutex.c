// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* This file models mutexes. Waiters get the lock in any order. */
#include <linux/errno.h>
#include <linux/mutex.h>
#include <linux/sched.h>

#include "kernel/context.h"
#include "kernel/lock.h"
#include "sim/sim.h"

void __mutex_init(struct mutex *lock, const char *name,
		  struct lock_class_key *key)
{
	lock_init(lock, name, key);
}

static struct lock *lock_after_point(enum sim_point point, struct mutex *lock)
{
	sim_point(point, lock);
	return lock_at(lock, "a mutex");
}

void mutex_lock(struct mutex *lock)
{
	kernel_might_sleep("mutex_lock()");
	lock_take(lock_after_point(POINT_MUTEX_LOCK, lock), LOCK_EXCLUSIVE);
}

int mutex_lock_interruptible(struct mutex *lock)
{
	kernel_might_sleep("mutex_lock_interruptible()");
	if (!lock_take_in_state(lock_after_point(POINT_MUTEX_LOCK, lock),
				LOCK_EXCLUSIVE, TASK_INTERRUPTIBLE))
		return -EINTR;
	return 0;
}

int mutex_lock_killable(struct mutex *lock)
{
	kernel_might_sleep("mutex_lock_killable()");
	if (!lock_take_in_state(lock_after_point(POINT_MUTEX_LOCK, lock),
				LOCK_EXCLUSIVE, TASK_KILLABLE))
		return -EINTR;
	return 0;
}

int mutex_trylock(struct mutex *lock)
{
	return lock_try(lock_after_point(POINT_MUTEX_LOCK, lock),
			LOCK_EXCLUSIVE);
}

void mutex_unlock(struct mutex *lock)
{
	lock_drop_and_wake(lock_after_point(POINT_MUTEX_UNLOCK, lock),
			   LOCK_EXCLUSIVE);
}

bool mutex_is_locked(struct mutex *lock)
{
	return lock_after_point(POINT_ATOMIC_READ, lock)->holders;
}
