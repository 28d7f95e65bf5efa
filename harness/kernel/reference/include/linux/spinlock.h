/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Mutual exclusion, in no promised order. A holder or waiter cannot be
 * preempted; the _bh and _irq forms also keep softirqs or interrupts off its CPU.
 *
 * Edge: an unlock -> the next lock. A failed trylock gives none.
 */
#ifndef _LINUX_SPINLOCK_H
#define _LINUX_SPINLOCK_H

#include <linux/bottom_half.h>
#include <linux/irqflags.h>
#include <linux/lockdep.h>
#include <linux/rwlock.h>

#include "kernel/spinlock.h"

typedef struct raw_spinlock {
	u32 raw_lock;
} raw_spinlock_t, spinlock_t;

#define __SPIN_LOCK_UNLOCKED(name) { 0 }
#define DEFINE_SPINLOCK(name) spinlock_t name = __SPIN_LOCK_UNLOCKED(name)
#define spin_lock_init(lock) __init_in_class(kernel_spin_lock_init, lock, #lock)

void _raw_spin_lock(raw_spinlock_t *lock) __acquires(lock);
void _raw_spin_lock_bh(raw_spinlock_t *lock) __acquires(lock);
void _raw_spin_lock_irq(raw_spinlock_t *lock) __acquires(lock);
unsigned long _raw_spin_lock_irqsave(raw_spinlock_t *lock) __acquires(lock);
int _raw_spin_trylock(raw_spinlock_t *lock);
int _raw_spin_trylock_bh(raw_spinlock_t *lock);
void _raw_spin_unlock(raw_spinlock_t *lock) __releases(lock);
void _raw_spin_unlock_bh(raw_spinlock_t *lock) __releases(lock);
void _raw_spin_unlock_irq(raw_spinlock_t *lock) __releases(lock);
void _raw_spin_unlock_irqrestore(raw_spinlock_t *lock, unsigned long flags)
	__releases(lock);

#define spin_lock(lock) _raw_spin_lock(lock)
#define spin_lock_nested(lock, subclass) \
	spin_lock(lock_in_subclass(lock, subclass))
#define spin_lock_irqsave_nested(lock, flags, subclass) \
	spin_lock_irqsave(lock_in_subclass(lock, subclass), flags)
#define spin_lock_nest_lock(lock, outer) \
	(lockdep_assert_held(outer), spin_lock_nested(lock, KERNEL_NEST_LOCK))
#define spin_trylock_bh(lock) __cond_lock(lock, _raw_spin_trylock_bh(lock))
#define spin_lock_bh(lock) _raw_spin_lock_bh(lock)
#define spin_lock_irq(lock) _raw_spin_lock_irq(lock)
#define spin_lock_irqsave(lock, flags) \
	((void)((flags) = _raw_spin_lock_irqsave(lock)))
#define spin_trylock(lock) __cond_lock(lock, _raw_spin_trylock(lock))
#define spin_unlock(lock) _raw_spin_unlock(lock)
#define spin_unlock_bh(lock) _raw_spin_unlock_bh(lock)
#define spin_unlock_irq(lock) _raw_spin_unlock_irq(lock)
#define spin_unlock_irqrestore(lock, flags) \
	_raw_spin_unlock_irqrestore(lock, flags)

#endif
