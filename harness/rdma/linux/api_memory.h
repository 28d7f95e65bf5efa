/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Forced into uverbs_uapi.c and radix-tree.c, which build the table of uverbs
 * commands: gives them memory that outlasts a run. See glue/api_cache.c.
 */
#ifndef CQFUZZ_RDMA_LINUX_API_MEMORY_H
#define CQFUZZ_RDMA_LINUX_API_MEMORY_H

#include <linux/rcupdate.h>
#include <linux/slab.h>

#include "rdma/linux/api_cache.h"

#undef kmalloc
#undef kzalloc
#undef kmalloc_array
#undef kmem_cache_alloc

#define kmalloc(size, flags) api_zalloc(size)
#define kzalloc(size, flags) api_zalloc(size)
#define kmalloc_array(count, size, flags) api_zalloc((count) * (size))
#define kmem_cache_alloc(cache, flags) api_alloc_node()
/* A table's memory goes all at once, when the next is built. */
#define kfree(block) ((void)(block))
#define call_rcu(head, free) ((void)(head))

#define uverbs_alloc_api uverbs_build_api
#define uverbs_destroy_api uverbs_unbuild_api

#endif
