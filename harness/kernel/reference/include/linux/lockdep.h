/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Lock classes, and assertions that are findings when they fail. */
#ifndef _LINUX_LOCKDEP_H
#define _LINUX_LOCKDEP_H

#include <linux/bug.h>

struct lock_class_key {
	char unique;
};

/* Whether the running actor holds the spinlock, mutex or rwsem. */
bool kernel_lock_is_held(const void *lock);

#define lockdep_is_held(lock) kernel_lock_is_held(lock)
#define lockdep_assert_held(lock) ((void)WARN_ON(!lockdep_is_held(lock)))
#define lockdep_assert_not_held(lock) ((void)WARN_ON(lockdep_is_held(lock)))

#define __init_in_class(init, lock, name)           \
	do {                                        \
		static struct lock_class_key __key; \
		init(lock, name, &__key);           \
	} while (0)

#endif
