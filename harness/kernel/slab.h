/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Every version of the kmalloc() family ends up in these calls. A block comes
 * from the checked heap, so any use after its kfree() is a finding.
 */
#ifndef CQFUZZ_KERNEL_SLAB_H
#define CQFUZZ_KERNEL_SLAB_H

#include "base/types.h"

struct callback_head;

/*
 * Allocates a block for kfree() to free. This is a point, and the fault site
 * "kmalloc". It honours __GFP_ZERO, __GFP_NOFAIL and __GFP_DIRECT_RECLAIM,
 * which means that it may sleep.
 */
void *kernel_alloc(size_t size, gfp_t flags);

/* Frees @block after a grace period. @head lies inside @block. */
void kernel_free_rcu(struct callback_head *head, void *block);

#endif
