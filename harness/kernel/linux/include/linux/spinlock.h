/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Gives spinlocks the names and classes that they have under lockdep. */
#ifndef CQFUZZ_LINUX_OVER_SPINLOCK_H
#define CQFUZZ_LINUX_OVER_SPINLOCK_H

#include_next <linux/spinlock.h>

#include "kernel/spinlock.h"

#undef spin_lock_init
#define spin_lock_init(lock)                                                \
	do {                                                                \
		static struct lock_class_key __key;                         \
		kernel_spin_lock_init(spinlock_check(lock), #lock, &__key); \
	} while (0)

#endif
