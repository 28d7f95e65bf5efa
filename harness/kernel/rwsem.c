// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * This file models read-write semaphores. A waiting writer blocks new readers.
 */
#include <linux/errno.h>
#include <linux/rwsem.h>
#include <linux/sched.h>

#include "kernel/context.h"
#include "kernel/lock.h"
#include "sim/sim.h"

void __init_rwsem(struct rw_semaphore *sem, const char *name,
		  struct lock_class_key *key)
{
	sem->count.counter = 0;
	lock_init(sem, name, key);
}

static struct lock *lock_after_point(enum sim_point point,
				     struct rw_semaphore *sem)
{
	sim_point(point, sem);
	return lock_at(sem, "an rwsem");
}

void down_read(struct rw_semaphore *sem)
{
	kernel_might_sleep("down_read()");
	lock_take(lock_after_point(POINT_RWSEM_DOWN, sem), LOCK_SHARED);
}

static int down_in_state(struct rw_semaphore *sem, enum lock_mode mode,
			 unsigned int state)
{
	kernel_might_sleep("taking an rwsem");
	if (!lock_take_in_state(lock_after_point(POINT_RWSEM_DOWN, sem), mode,
				state))
		return -EINTR;
	return 0;
}

int down_read_interruptible(struct rw_semaphore *sem)
{
	return down_in_state(sem, LOCK_SHARED, TASK_INTERRUPTIBLE);
}

int down_read_killable(struct rw_semaphore *sem)
{
	return down_in_state(sem, LOCK_SHARED, TASK_KILLABLE);
}

int down_write_killable(struct rw_semaphore *sem)
{
	return down_in_state(sem, LOCK_EXCLUSIVE, TASK_KILLABLE);
}

int down_read_trylock(struct rw_semaphore *sem)
{
	return lock_try(lock_after_point(POINT_RWSEM_DOWN, sem), LOCK_SHARED);
}

void up_read(struct rw_semaphore *sem)
{
	lock_drop_and_wake(lock_after_point(POINT_RWSEM_UP, sem), LOCK_SHARED);
}

void down_write(struct rw_semaphore *sem)
{
	kernel_might_sleep("down_write()");
	lock_take(lock_after_point(POINT_RWSEM_DOWN, sem), LOCK_EXCLUSIVE);
}

int down_write_trylock(struct rw_semaphore *sem)
{
	return lock_try(lock_after_point(POINT_RWSEM_DOWN, sem),
			LOCK_EXCLUSIVE);
}

void up_write(struct rw_semaphore *sem)
{
	lock_drop_and_wake(lock_after_point(POINT_RWSEM_UP, sem),
			   LOCK_EXCLUSIVE);
}

void downgrade_write(struct rw_semaphore *sem)
{
	lock_make_shared(lock_after_point(POINT_RWSEM_UP, sem));
}
