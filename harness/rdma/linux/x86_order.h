/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The RDMA core uses atomic_set() and atomic_dec() to unlock a uobject and to
 * let go of a parent, and atomic_read() to see that this has happened. Linux's
 * memory model orders none of them, so any access to any such object would be
 * a data race. On x86-64 they release and acquire, and so they do here, in
 * drivers/infiniband/core only.
 */
#ifndef CQFUZZ_RDMA_LINUX_X86_ORDER_H
#define CQFUZZ_RDMA_LINUX_X86_ORDER_H

#include <linux/atomic.h>

#define atomic_read(v) marked_atomic_read(v, MARKED_ACQUIRE)
#define atomic_set(v, i) marked_atomic_set(v, i, MARKED_RELEASE)
#define atomic_dec(v) \
	((void)marked_atomic_fetch(v, MARKED_ADD, -1, MARKED_RELEASE))

#endif
