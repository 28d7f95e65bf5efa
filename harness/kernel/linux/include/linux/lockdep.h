/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Checks what a function says that its caller holds. */
#ifndef CQFUZZ_LINUX_OVER_LOCKDEP_H
#define CQFUZZ_LINUX_OVER_LOCKDEP_H

#include_next <linux/lockdep.h>

bool kernel_lock_is_held(const void *lock);

#undef lockdep_assert_held
#define lockdep_assert_held(lock) ((void)WARN_ON(!kernel_lock_is_held(lock)))

#endif
