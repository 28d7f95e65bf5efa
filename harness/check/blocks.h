/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* The heap's records, for the detectors that read them. */
#ifndef CQFUZZ_CHECK_BLOCKS_H
#define CQFUZZ_CHECK_BLOCKS_H

#include "sim/trace.h"

#define HEAP_GRANULE 32UL
/* In heap.owners: the granule is freed, or is the gap after its block. */
#define HEAP_UNUSABLE (1U << 31)

struct heap_block {
	uintptr_t start;
	size_t size;
	bool freed;
	bool excused;
	/* Scratch for the leak check. */
	bool pointed_to;
	/* NULL unless heap_name() was called. */
	const char *prefix;
	unsigned int index;
	struct moment allocated_at, freed_at;
};

struct heap_snapshot;

struct heap {
	uintptr_t arena;
	size_t used;
	/* For each granule, an index into @blocks. */
	uint32_t *owners;
	struct heap_block *blocks;
	unsigned int nr_blocks, nr_live;
	/* The heap has grown from this snapshot, if any. */
	const struct heap_snapshot *origin;
	/* The first records still have the stacks that they have in this one. */
	const struct heap_snapshot *has_stacks_of;
};

extern struct heap heap;

void heap_reset(void);
/* Forgets all but the first @nr_blocks blocks, which take @used bytes. */
void heap_cut_back(size_t used, unsigned int nr_blocks);

static inline size_t heap_granules_in(size_t size)
{
	return (size + HEAP_GRANULE - 1) / HEAP_GRANULE;
}

/* The block that holds @address, or whose gap does; otherwise NULL. */
static inline struct heap_block *heap_block_at(uintptr_t address)
{
	const size_t offset = address - heap.arena;

	if (offset >= heap.used)
		return NULL;
	return &heap.blocks[heap.owners[offset / HEAP_GRANULE] &
			    ~HEAP_UNUSABLE];
}

static inline bool heap_is_unusable(uintptr_t address)
{
	const size_t offset = address - heap.arena;

	return offset < heap.used &&
	       heap.owners[offset / HEAP_GRANULE] & HEAP_UNUSABLE;
}

#endif
