// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * This file models spinlocks. A waiter keeps its CPU, as if it were spinning.
 */
#include <linux/bottom_half.h>
#include <linux/spinlock.h>

#include "kernel/context.h"
#include "kernel/lock.h"
#include "kernel/spinlock.h"
#include "sim/sim.h"

void kernel_spin_lock_init(struct raw_spinlock *lock, const char *name,
			   const void *key)
{
	lock_init(lock, name, key);
}

/* The point comes first, while the caller can still be interrupted. */
static struct lock *lock_after_point(enum sim_point point, raw_spinlock_t *lock)
{
	sim_point(point, lock);
	return lock_at(lock, "a spinlock");
}

static void spin(struct lock *state)
{
	kernel_preempt_add(PREEMPT_OFFSET);
	lock_take(state, LOCK_SPIN);
}

void _raw_spin_lock(raw_spinlock_t *lock)
{
	spin(lock_after_point(POINT_SPIN_LOCK, lock));
}

void _raw_spin_lock_bh(raw_spinlock_t *lock)
{
	struct lock *state = lock_after_point(POINT_SPIN_LOCK, lock);

	kernel_preempt_add(SOFTIRQ_DISABLE_OFFSET);
	spin(state);
}

unsigned long _raw_spin_lock_irqsave(raw_spinlock_t *lock)
{
	struct lock *state = lock_after_point(POINT_SPIN_LOCK, lock);
	const bool were_disabled = kernel_irqs_set_disabled(true);

	spin(state);
	return were_disabled;
}

void _raw_spin_lock_irq(raw_spinlock_t *lock)
{
	_raw_spin_lock_irqsave(lock);
}

int _raw_spin_trylock(raw_spinlock_t *lock)
{
	if (!lock_try(lock_after_point(POINT_SPIN_LOCK, lock), LOCK_SPIN))
		return 0;
	kernel_preempt_add(PREEMPT_OFFSET);
	return 1;
}

int _raw_spin_trylock_bh(raw_spinlock_t *lock)
{
	struct lock *state = lock_after_point(POINT_SPIN_LOCK, lock);

	kernel_preempt_add(SOFTIRQ_DISABLE_OFFSET + PREEMPT_OFFSET);
	if (lock_try(state, LOCK_SPIN))
		return 1;
	kernel_preempt_sub(SOFTIRQ_DISABLE_OFFSET + PREEMPT_OFFSET);
	return 0;
}

void _raw_spin_unlock(raw_spinlock_t *lock)
{
	lock_drop(lock_after_point(POINT_SPIN_UNLOCK, lock), LOCK_SPIN);
	kernel_preempt_sub(PREEMPT_OFFSET);
}

void _raw_spin_unlock_bh(raw_spinlock_t *lock)
{
	_raw_spin_unlock(lock);
	__local_bh_enable_ip(0, SOFTIRQ_DISABLE_OFFSET);
}

void _raw_spin_unlock_irqrestore(raw_spinlock_t *lock, unsigned long flags)
{
	_raw_spin_unlock(lock);
	kernel_irqs_set_disabled(flags);
}

void _raw_spin_unlock_irq(raw_spinlock_t *lock)
{
	_raw_spin_unlock_irqrestore(lock, false);
}
