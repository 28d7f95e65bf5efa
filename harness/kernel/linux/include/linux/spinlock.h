/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Gives spinlocks and rwlocks the names, classes and subclasses that they have
 * under lockdep.
 */
#ifndef CQFUZZ_LINUX_OVER_SPINLOCK_H
#define CQFUZZ_LINUX_OVER_SPINLOCK_H

#include_next <linux/spinlock.h>

#include "kernel/lockdep.h"
#include "kernel/spinlock.h"

#undef spin_lock_init
#undef raw_spin_lock_init
#undef rwlock_init
#undef raw_spin_lock_nested
#undef raw_spin_lock_nest_lock
#undef raw_spin_lock_irqsave_nested
#undef write_lock_nested

#define init_spinning_lock(lock, name)                     \
	do {                                               \
		static struct lock_class_key __key;        \
		kernel_spin_lock_init(lock, name, &__key); \
	} while (0)
#define spin_lock_init(lock) init_spinning_lock(spinlock_check(lock), #lock)
#define raw_spin_lock_init(lock) init_spinning_lock(lock, #lock)
#define rwlock_init(lock) \
	init_spinning_lock((raw_spinlock_t *)&(lock)->raw_lock, #lock)

#define raw_spin_lock_nested(lock, subclass) \
	raw_spin_lock(lock_in_subclass(lock, subclass))
#define raw_spin_lock_nest_lock(lock, outer) \
	raw_spin_lock_nested(lock, KERNEL_NEST_LOCK)
#define raw_spin_lock_irqsave_nested(lock, flags, subclass) \
	raw_spin_lock_irqsave(lock_in_subclass(lock, subclass), flags)
#define write_lock_nested(lock, subclass) \
	write_lock(lock_in_subclass(lock, subclass))

#endif
