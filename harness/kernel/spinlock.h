/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Linux names its spinlocks only in debugging builds. The overlay's
 * spin_lock_init() calls this instead, so that each lock has a name and a
 * class.
 */
#ifndef CQFUZZ_KERNEL_SPINLOCK_H
#define CQFUZZ_KERNEL_SPINLOCK_H

struct raw_spinlock;

/*
 * Locks initialised with the same @key are one class to the lock-order checks.
 * A static lock that is never initialised is a class of its own. An rwlock is
 * set up by the same call.
 */
void kernel_spin_lock_init(struct raw_spinlock *lock, const char *name,
			   const void *key);

#endif
