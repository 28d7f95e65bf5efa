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

void heap_take_snapshot(struct heap_snapshot *snapshot);
/*
 * Takes the place of heap_reset(), which has been called at least once. Without
 * @with_stacks, the blocks' stacks may be those of some other boot.
 */
void heap_restore(const struct heap_snapshot *snapshot, bool with_stacks);

#endif
