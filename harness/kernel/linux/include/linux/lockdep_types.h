/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Gives each lock class key an address of its own. Without lockdep a key is
 * empty, so that neighbours would be taken for one class.
 */
#ifndef CQFUZZ_LINUX_OVER_LOCKDEP_TYPES_H
#define CQFUZZ_LINUX_OVER_LOCKDEP_TYPES_H

#define lock_class_key empty_lock_class_key
#include_next <linux/lockdep_types.h>
#undef lock_class_key

struct lock_class_key {
	char unique;
};

#endif
