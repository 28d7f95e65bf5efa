/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* The memory in which the table of uverbs commands is built. */
#ifndef CQFUZZ_RDMA_LINUX_API_CACHE_H
#define CQFUZZ_RDMA_LINUX_API_CACHE_H

#include <linux/types.h>

struct ib_device;

void *api_zalloc(size_t size);
struct xa_node *api_alloc_node(void);

/* The tree's own uverbs_alloc_api(). */
struct uverbs_api *uverbs_build_api(struct ib_device *device);

#endif
