/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Keeps a mutex's name and class, which later trees drop without lockdep. */
#ifndef CQFUZZ_LINUX_OVER_MUTEX_H
#define CQFUZZ_LINUX_OVER_MUTEX_H

#include_next <linux/mutex.h>

#define __mutex_init kernel_mutex_init
void __mutex_init(struct mutex *lock, const char *name,
		  struct lock_class_key *key);

#endif
