/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Keeps a mutex's name, class and subclass, which Linux drops without lockdep.
 */
#ifndef CQFUZZ_LINUX_OVER_MUTEX_H
#define CQFUZZ_LINUX_OVER_MUTEX_H

#include_next <linux/mutex.h>

#include "kernel/lockdep.h"

#define __mutex_init kernel_mutex_init
void __mutex_init(struct mutex *lock, const char *name,
		  struct lock_class_key *key);

#undef mutex_lock_nested
#undef mutex_lock_interruptible_nested
#undef mutex_lock_killable_nested
#undef mutex_lock_nest_lock

#define mutex_lock_nested(lock, subclass) \
	mutex_lock(lock_in_subclass(lock, subclass))
#define mutex_lock_interruptible_nested(lock, subclass) \
	mutex_lock_interruptible(lock_in_subclass(lock, subclass))
#define mutex_lock_killable_nested(lock, subclass) \
	mutex_lock_killable(lock_in_subclass(lock, subclass))
#define mutex_lock_nest_lock(lock, outer) \
	mutex_lock_nested(lock, KERNEL_NEST_LOCK)

#endif
