// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * This file models Linux's queued read-write spinlocks. A waiting writer keeps
 * new readers out, except for those in an interrupt or with softirqs off.
 */
#include <linux/bottom_half.h>
#include <linux/spinlock.h>

#include "kernel/context.h"
#include "kernel/lock.h"
#include "sim/sim.h"

/* The point comes first, while the caller can still be interrupted. */
static struct lock *lock_after_point(enum sim_point point, rwlock_t *lock)
{
	sim_point(point, lock);
	return lock_at(lock, "an rwlock");
}

static void spin(struct lock *state, enum lock_mode mode, int softirqs)
{
	kernel_preempt_add(PREEMPT_OFFSET + softirqs);
	lock_take(state, mode);
}

static unsigned long spin_irqsave(rwlock_t *lock, enum lock_mode mode)
{
	struct lock *state = lock_after_point(POINT_SPIN_LOCK, lock);
	const bool were_disabled = kernel_irqs_set_disabled(true);

	spin(state, mode, 0);
	return were_disabled;
}

static bool try_lock(rwlock_t *lock, enum lock_mode mode)
{
	if (!lock_try(lock_after_point(POINT_SPIN_LOCK, lock), mode))
		return false;
	kernel_preempt_add(PREEMPT_OFFSET);
	return true;
}

static void unlock(rwlock_t *lock, enum lock_mode mode)
{
	lock_drop(lock_after_point(POINT_SPIN_UNLOCK, lock), mode);
	kernel_preempt_sub(PREEMPT_OFFSET);
}

void _raw_read_lock(rwlock_t *lock)
{
	spin(lock_after_point(POINT_SPIN_LOCK, lock), LOCK_SPIN_SHARED, 0);
}

void _raw_read_lock_bh(rwlock_t *lock)
{
	spin(lock_after_point(POINT_SPIN_LOCK, lock), LOCK_SPIN_SHARED,
	     SOFTIRQ_DISABLE_OFFSET);
}

unsigned long _raw_read_lock_irqsave(rwlock_t *lock)
{
	return spin_irqsave(lock, LOCK_SPIN_SHARED);
}

void _raw_read_lock_irq(rwlock_t *lock)
{
	spin_irqsave(lock, LOCK_SPIN_SHARED);
}

int _raw_read_trylock(rwlock_t *lock)
{
	return try_lock(lock, LOCK_SPIN_SHARED);
}

void _raw_read_unlock(rwlock_t *lock)
{
	unlock(lock, LOCK_SPIN_SHARED);
}

void _raw_read_unlock_bh(rwlock_t *lock)
{
	unlock(lock, LOCK_SPIN_SHARED);
	__local_bh_enable_ip(0, SOFTIRQ_DISABLE_OFFSET);
}

void _raw_read_unlock_irqrestore(rwlock_t *lock, unsigned long flags)
{
	unlock(lock, LOCK_SPIN_SHARED);
	kernel_irqs_set_disabled(flags);
}

void _raw_read_unlock_irq(rwlock_t *lock)
{
	_raw_read_unlock_irqrestore(lock, false);
}

void _raw_write_lock(rwlock_t *lock)
{
	spin(lock_after_point(POINT_SPIN_LOCK, lock), LOCK_SPIN, 0);
}

void _raw_write_lock_bh(rwlock_t *lock)
{
	spin(lock_after_point(POINT_SPIN_LOCK, lock), LOCK_SPIN,
	     SOFTIRQ_DISABLE_OFFSET);
}

unsigned long _raw_write_lock_irqsave(rwlock_t *lock)
{
	return spin_irqsave(lock, LOCK_SPIN);
}

void _raw_write_lock_irq(rwlock_t *lock)
{
	spin_irqsave(lock, LOCK_SPIN);
}

int _raw_write_trylock(rwlock_t *lock)
{
	return try_lock(lock, LOCK_SPIN);
}

void _raw_write_unlock(rwlock_t *lock)
{
	unlock(lock, LOCK_SPIN);
}

void _raw_write_unlock_bh(rwlock_t *lock)
{
	unlock(lock, LOCK_SPIN);
	__local_bh_enable_ip(0, SOFTIRQ_DISABLE_OFFSET);
}

void _raw_write_unlock_irqrestore(rwlock_t *lock, unsigned long flags)
{
	unlock(lock, LOCK_SPIN);
	kernel_irqs_set_disabled(flags);
}

void _raw_write_unlock_irq(rwlock_t *lock)
{
	_raw_write_unlock_irqrestore(lock, false);
}
