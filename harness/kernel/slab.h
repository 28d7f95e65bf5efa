/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* What every version of the kmalloc() family comes down to. */
#ifndef CQFUZZ_KERNEL_SLAB_H
#define CQFUZZ_KERNEL_SLAB_H

#include "base/types.h"

struct callback_head;

/*
 * A point and the fault site "kmalloc". Honours __GFP_ZERO, __GFP_NOFAIL and
 * __GFP_DIRECT_RECLAIM (may sleep). Free with kfree().
 */
void *kernel_alloc(size_t size, gfp_t flags);

/* kfree(@block) after a grace period. @head is inside @block. */
void kernel_free_rcu(struct callback_head *head, void *block);

#endif
