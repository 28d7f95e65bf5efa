/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Saves the heap and puts it back. A boot frees most of what it allocates, and
 * nothing may touch those blocks again, so a restore copies only the others.
 */
#ifndef CQFUZZ_CHECK_HEAP_SNAPSHOT_H
#define CQFUZZ_CHECK_HEAP_SNAPSHOT_H

#include "base/saved_memory.h"
#include "check/blocks.h"

/* Zeroed, it holds nothing. Saving into it again reuses its buffers. */
struct heap_snapshot {
	struct heap header;
	struct saved_memory contents, shadow, owners, blocks;
	/* This has an entry for each stretch of live blocks. */
	struct saved_memory stretches;
};

/*
 * A snapshot does not hold the moments of its blocks. So one that is to outlast the
 * next heap_reset() or the restore of another needs this call first.
 */
void heap_share_moments(void);
void heap_take_snapshot(struct heap_snapshot *snapshot);
/* Takes the place of heap_reset(), which has been called at least once. */
void heap_restore(const struct heap_snapshot *snapshot);

#endif
