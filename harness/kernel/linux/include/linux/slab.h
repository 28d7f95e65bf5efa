/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* The allocator's public names, whose insides differ in every version. */
#ifndef CQFUZZ_LINUX_OVER_SLAB_H
#define CQFUZZ_LINUX_OVER_SLAB_H

#include_next <linux/slab.h>

#include "kernel/slab.h"

#undef kmalloc
#undef kzalloc
#undef kmalloc_array
#undef kcalloc
#undef kmalloc_node
#undef kzalloc_node
#undef kvmalloc
#undef kvzalloc
#undef kvmalloc_array
#undef kvcalloc
#undef kmalloc_track_caller
#undef kcalloc_node
#undef kvmalloc_node
#undef kvzalloc_node
#undef kmemdup
#undef kmalloc_noprof
#undef kmalloc_node_noprof
#undef kvmalloc_node_noprof
#undef kvmalloc_node_align_noprof
#undef kmem_cache_create
#undef KMEM_CACHE
#undef kmem_cache_alloc
#undef kmem_cache_alloc_lru

#define kmalloc(size, flags) kernel_alloc(size, flags)
#define kzalloc(size, flags) kmalloc(size, (flags) | __GFP_ZERO)
#define kmalloc_array(n, size, flags) kmalloc(size_mul(n, size), flags)
#define kcalloc(n, size, flags) kzalloc(size_mul(n, size), flags)
#define kmalloc_node(size, flags, node) kmalloc(size, flags)
#define kzalloc_node(size, flags, node) kzalloc(size, flags)
#define kcalloc_node(n, size, flags, node) kcalloc(n, size, flags)
#define kmalloc_track_caller kmalloc
#define kvmalloc kmalloc
#define kvzalloc kzalloc
#define kvmalloc_node kmalloc_node
#define kvzalloc_node kzalloc_node
#define kvmalloc_array kmalloc_array
#define kvcalloc kcalloc

void *linux_memdup(const void *from, size_t size, gfp_t flags);
#define kmemdup linux_memdup

/* rhashtable calls these, to keep allocation profiling out of its way. */
#define kmalloc_noprof kmalloc
#define kmalloc_node_noprof kmalloc_node
#define kvmalloc_node_noprof kmalloc_node
#define kvmalloc_node_align_noprof(size, align, flags, node) \
	kmalloc(size, flags)
#define kvfree_atomic kfree

struct kmem_cache *linux_cache_create(size_t size, void (*construct)(void *));
void *linux_cache_alloc(struct kmem_cache *cache, gfp_t flags);

#define kmem_cache_create(name, size, align, flags, construct) \
	linux_cache_create(size, construct)
#define kmem_cache_create_usercopy(name, size, align, flags, offset, length, \
				   construct)                                \
	linux_cache_create(size, construct)
#define KMEM_CACHE(name, flags) linux_cache_create(sizeof(struct name), NULL)
#define kmem_cache_alloc(cache, flags) linux_cache_alloc(cache, flags)
#define kmem_cache_alloc_lru(cache, lru, flags) linux_cache_alloc(cache, flags)

#endif
