// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * This file models kmalloc(), kfree() and kfree_rcu(). A free also checks that
 * the block holds no held lock and nothing that is still queued.
 */
#include <linux/rcupdate.h>
#include <linux/slab.h>

#include "base/raw.h"
#include "check/fault.h"
#include "check/heap.h"
#include "kernel/boot.h"
#include "kernel/context.h"
#include "kernel/lock.h"
#include "kernel/watch.h"
#include "sim/sim.h"

DEFINE_FAULT_SITE(kmalloc, "an allocation fails");

/* An rcu_head has no room to say which block it is in. */
struct deferred_free {
	struct deferred_free *next;
	struct rcu_head *head;
	void *block;
	struct moment asked;
};

static struct deferred_free *deferred_frees;

void *kernel_alloc(size_t size, gfp_t flags)
{
	void *block;

	if (flags & __GFP_DIRECT_RECLAIM)
		kernel_might_sleep("an allocation with GFP_KERNEL");
	if (!size)
		return ZERO_SIZE_PTR;
	sim_point(POINT_KMALLOC, NULL);
	if (size > KMALLOC_MAX_SIZE)
		return NULL;
	if (!(flags & __GFP_NOFAIL) && fault_strikes(&kmalloc_fault))
		return NULL;

	/* Callers hand whole pages to a device as a page and no offset. */
	if (size % RAW_PAGE == 0)
		heap_align(RAW_PAGE);
	block = heap_alloc(size, flags & __GFP_ZERO);
	if (kernel_boot_phase() == BOOT_BUILT_IN)
		heap_excuse(block);
	return block;
}

/* This is inlined so that its point's site is the caller of kfree(). */
static inline __attribute__((always_inline)) void
free_for(const void *block, const struct call_stack *asker)
{
	size_t size;

	if (ZERO_OR_NULL_PTR(block))
		return;
	sim_point(POINT_KFREE, block);
	size = heap_size(block);
	kernel_check_unwatched(block, size);
	lock_check_none_held(block, size);
	heap_free_for(block, asker);
}

void kfree(const void *block)
{
	free_for(block, NULL);
}

void kvfree(const void *block)
{
	kfree(block);
}

static void free_after_grace_period(struct rcu_head *head)
{
	struct deferred_free **link = &deferred_frees;
	const struct deferred_free *deferred;

	while ((*link)->head != head)
		link = &(*link)->next;
	deferred = *link;
	*link = deferred->next;
	free_for(deferred->block, &deferred->asked.stack);
}

void kernel_free_rcu(struct callback_head *head, void *block)
{
	struct deferred_free *deferred = sim_scratch(sizeof(*deferred));

	deferred->head = head;
	deferred->block = block;
	moment_capture(&deferred->asked);
	deferred->next = deferred_frees;
	deferred_frees = deferred;
	call_rcu(head, free_after_grace_period);
}
