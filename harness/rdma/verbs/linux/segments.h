/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* A scatterlist over two pages of kernel memory, for the calls that map one. */
#ifndef CQFUZZ_RDMA_VERBS_LINUX_SEGMENTS_H
#define CQFUZZ_RDMA_VERBS_LINUX_SEGMENTS_H

#include <linux/scatterlist.h>

#include "rdma/verbs/ops.h"

struct segments {
	struct page *pages[2];
	struct scatterlist list[MAX_SEGMENTS];
};

/* Each segment is a whole page, or with @gaps half of one. Returns 0 or -ENOMEM. */
int segments_alloc(struct segments *segments, unsigned int count, bool gaps);
void segments_free(struct segments *segments);

#endif
