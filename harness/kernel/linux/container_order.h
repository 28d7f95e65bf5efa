/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * An xarray that shrinks moves its last entry with RCU_INIT_POINTER(). Linux's
 * memory model orders that store after the entry's first publication, through
 * the hand-over of xa_lock. ThreadSanitizer sees that only if it is a release.
 */
#ifndef CQFUZZ_KERNEL_LINUX_CONTAINER_ORDER_H
#define CQFUZZ_KERNEL_LINUX_CONTAINER_ORDER_H

#include <linux/rcupdate.h>

#undef RCU_INIT_POINTER
#define RCU_INIT_POINTER(p, v) rcu_assign_pointer(p, v)

#endif
