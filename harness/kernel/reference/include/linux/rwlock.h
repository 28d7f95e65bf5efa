/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Many readers or one writer, who spin. A waiting writer keeps new readers out,
 * except for those in an interrupt. So if interrupts only read, only writers
 * have to turn them off.
 *
 * Edges: write_unlock() -> any later lock; read_unlock() -> a later
 * write_lock(). Readers are not ordered among themselves.
 */
#ifndef _LINUX_RWLOCK_H
#define _LINUX_RWLOCK_H

#include <linux/lockdep.h>

#include "kernel/spinlock.h"

typedef struct {
	u32 raw_lock;
} rwlock_t;

#define __RW_LOCK_UNLOCKED(name) { 0 }
#define DEFINE_RWLOCK(name) rwlock_t name = __RW_LOCK_UNLOCKED(name)
#define rwlock_init(lock)                      \
	__init_in_class(kernel_spin_lock_init, \
			(struct raw_spinlock *)&(lock)->raw_lock, #lock)

void _raw_read_lock(rwlock_t *lock) __acquires(lock);
void _raw_read_lock_bh(rwlock_t *lock) __acquires(lock);
void _raw_read_lock_irq(rwlock_t *lock) __acquires(lock);
unsigned long _raw_read_lock_irqsave(rwlock_t *lock) __acquires(lock);
int _raw_read_trylock(rwlock_t *lock);
void _raw_read_unlock(rwlock_t *lock) __releases(lock);
void _raw_read_unlock_bh(rwlock_t *lock) __releases(lock);
void _raw_read_unlock_irq(rwlock_t *lock) __releases(lock);
void _raw_read_unlock_irqrestore(rwlock_t *lock, unsigned long flags)
	__releases(lock);

#define read_lock(lock) _raw_read_lock(lock)
#define read_lock_bh(lock) _raw_read_lock_bh(lock)
#define read_lock_irq(lock) _raw_read_lock_irq(lock)
#define read_unlock(lock) _raw_read_unlock(lock)
#define read_unlock_bh(lock) _raw_read_unlock_bh(lock)
#define read_unlock_irq(lock) _raw_read_unlock_irq(lock)
#define read_trylock(lock) __cond_lock(lock, _raw_read_trylock(lock))
#define read_lock_irqsave(lock, flags) \
	((void)((flags) = _raw_read_lock_irqsave(lock)))
#define read_unlock_irqrestore(lock, flags) \
	_raw_read_unlock_irqrestore(lock, flags)

void _raw_write_lock(rwlock_t *lock) __acquires(lock);
void _raw_write_lock_bh(rwlock_t *lock) __acquires(lock);
void _raw_write_lock_irq(rwlock_t *lock) __acquires(lock);
unsigned long _raw_write_lock_irqsave(rwlock_t *lock) __acquires(lock);
int _raw_write_trylock(rwlock_t *lock);
void _raw_write_unlock(rwlock_t *lock) __releases(lock);
void _raw_write_unlock_bh(rwlock_t *lock) __releases(lock);
void _raw_write_unlock_irq(rwlock_t *lock) __releases(lock);
void _raw_write_unlock_irqrestore(rwlock_t *lock, unsigned long flags)
	__releases(lock);

#define write_lock(lock) _raw_write_lock(lock)
#define write_lock_bh(lock) _raw_write_lock_bh(lock)
#define write_lock_irq(lock) _raw_write_lock_irq(lock)
#define write_unlock(lock) _raw_write_unlock(lock)
#define write_unlock_bh(lock) _raw_write_unlock_bh(lock)
#define write_unlock_irq(lock) _raw_write_unlock_irq(lock)
#define write_trylock(lock) __cond_lock(lock, _raw_write_trylock(lock))
#define write_lock_irqsave(lock, flags) \
	((void)((flags) = _raw_write_lock_irqsave(lock)))
#define write_unlock_irqrestore(lock, flags) \
	_raw_write_unlock_irqrestore(lock, flags)
#define write_lock_nested(lock, subclass) \
	write_lock(lock_in_subclass(lock, subclass))

#endif
