// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Linux's other ways to allocate and to reach user memory. */
#include <linux/rcupdate.h>
#include <linux/slab.h>
#include <linux/uaccess.h>

#include "check/heap.h"
#include "kernel/linux/stand_in.h"
#include "sim/sim.h"

/* Objects are never reused, so each is constructed when it is allocated. */
struct kmem_cache {
	size_t size;
	void (*construct)(void *object);
};

struct kmem_cache *linux_cache_create(size_t size, void (*construct)(void *))
{
	struct kmem_cache *cache = sim_scratch(sizeof(*cache));

	cache->size = size;
	cache->construct = construct;
	return cache;
}

void *linux_cache_alloc(struct kmem_cache *cache, gfp_t flags)
{
	void *object = kmalloc(cache->size, flags);

	if (object && cache->construct)
		cache->construct(object);
	return object;
}

void kmem_cache_free(struct kmem_cache *cache, void *object)
{
	kfree(object);
}

DOES_NOTHING(kmem_cache_destroy);

/* The inline functions of slab.h call this, since they come before our macros. */
STAND_IN(void *, __kmalloc_node_noprof, size_t size, gfp_t flags)
{
	return kmalloc(size, flags);
}

/* kernel_percpu() finds each CPU's part of the block. */
STAND_IN(void *, pcpu_alloc_noprof, size_t size, size_t align, bool reserved,
	 gfp_t flags)
{
	return kzalloc(SIM_MAX_CPUS * ALIGN(size, max(align, sizeof(long))),
		       flags);
}

/* Older trees call these two. */
STAND_IN(void *, __alloc_percpu_gfp, size_t size, size_t align, gfp_t flags)
{
	return stand_in_pcpu_alloc_noprof(size, align, false, flags);
}

STAND_IN(void *, __alloc_percpu, size_t size, size_t align)
{
	return stand_in_pcpu_alloc_noprof(size, align, false, GFP_KERNEL);
}

STAND_IN(void, free_percpu, void *block)
{
	kfree(block);
}

STAND_IN(void *, krealloc_noprof, const void *old, size_t size, gfp_t flags)
{
	void *block = kmalloc(size, flags);

	if (!block || ZERO_OR_NULL_PTR(old))
		return block;
	memcpy(block, old, min(size, heap_size(old)));
	kfree(old);
	return block;
}
__asm__(".globl krealloc; .set krealloc, krealloc_noprof");

STAND_IN(void *, krealloc_node_align_noprof, const void *old, size_t size,
	 unsigned long align, gfp_t flags)
{
	return stand_in_krealloc_noprof(old, size, flags);
}

#ifdef CQFUZZ_HAVE_KFREE_RCU_OFFSET
void kvfree_call_rcu(struct rcu_head *head, rcu_callback_t offset)
{
	void *block = (char *)head - (unsigned long)offset;
#elif defined(CQFUZZ_HAVE_KVFREE_RCU_HEAD)
void kvfree_call_rcu(struct kvfree_rcu_head *small_head, void *block)
{
	/* Our call_rcu() uses a head only for its address. */
	struct rcu_head *head = (struct rcu_head *)small_head;
#else
void kvfree_call_rcu(struct rcu_head *head, void *block)
{
#endif
	if (head) {
		kernel_free_rcu(head, block);
		return;
	}
	/* With no head to queue, Linux may wait for the grace period itself. */
	synchronize_rcu();
	kfree(block);
}

void *memdup_user(const void __user *from, size_t size)
{
	void *copy = kmalloc(size, GFP_KERNEL);

	if (!copy)
		return ERR_PTR(-ENOMEM);
	if (copy_from_user(copy, from, size)) {
		kfree(copy);
		return ERR_PTR(-EFAULT);
	}
	return copy;
}

unsigned long linux_clear_user(void __user *to, unsigned long size)
{
	return size ? copy_to_user(to, sim_scratch(size), size) : 0;
}
