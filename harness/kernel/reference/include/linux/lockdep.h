/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Lock classes, and assertions that are findings when they fail. */
#ifndef _LINUX_LOCKDEP_H
#define _LINUX_LOCKDEP_H

#include <linux/bug.h>

#include "kernel/lockdep.h"

struct lock_class_key {
	char unique;
};

#define SINGLE_DEPTH_NESTING 1

#define lockdep_register_key(key) ((void)(key))
#define lockdep_unregister_key(key) ((void)(key))
#define lockdep_set_class(lock, key) kernel_lock_set_class(lock, #key, key, 0)
#define lockdep_set_subclass(lock, subclass) \
	kernel_lock_set_class(lock, #lock, NULL, subclass)
#define lockdep_set_novalidate_class(lock) kernel_lock_set_unchecked(lock)

#define lockdep_is_held(lock) kernel_lock_is_held(lock)
#define lockdep_assert_held(lock) ((void)WARN_ON(!lockdep_is_held(lock)))
#define lockdep_assert_not_held(lock) ((void)WARN_ON(lockdep_is_held(lock)))

#define __init_in_class(init, lock, name)           \
	do {                                        \
		static struct lock_class_key __key; \
		init(lock, name, &__key);           \
	} while (0)

#endif
