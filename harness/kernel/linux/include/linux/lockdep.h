/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Keeps the annotations that Linux drops without CONFIG_LOCKDEP: the classes of
 * locks, and what a function says that its caller holds.
 */
#ifndef CQFUZZ_LINUX_OVER_LOCKDEP_H
#define CQFUZZ_LINUX_OVER_LOCKDEP_H

#include_next <linux/lockdep.h>

#include "kernel/lockdep.h"

#undef lockdep_assert_held
#undef lockdep_set_class
#undef lockdep_set_class_and_name
#undef lockdep_set_class_and_subclass
#undef lockdep_set_subclass
#undef lockdep_set_novalidate_class

/* lockdep also counts a read-side section of SRCU as a lock that is held. */
bool kernel_srcu_is_held(const void *ssp);
#define lockdep_assert_held(lock)                    \
	((void)WARN_ON(!kernel_lock_is_held(lock) && \
		       !kernel_srcu_is_held(lock)))
#define lockdep_set_class(lock, key) kernel_lock_set_class(lock, #key, key, 0)
#define lockdep_set_class_and_name(lock, key, name) \
	kernel_lock_set_class(lock, name, key, 0)
#define lockdep_set_class_and_subclass(lock, key, subclass) \
	kernel_lock_set_class(lock, #key, key, subclass)
#define lockdep_set_subclass(lock, subclass) \
	kernel_lock_set_class(lock, #lock, NULL, subclass)
#define lockdep_set_novalidate_class(lock) kernel_lock_set_unchecked(lock)

#endif
