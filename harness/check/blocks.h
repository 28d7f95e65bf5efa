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
	/* These two are its name. The prefix is NULL unless heap_name() was called. */
	unsigned int index;
	const char *prefix;
	/* Each lies in heap.moments, or else among those that snapshots share. */
	const struct moment *allocated_at, *freed_at;
};

struct heap_snapshot;

struct heap {
	uintptr_t arena;
	size_t used;
	/* For each granule, an index into @blocks. */
	uint32_t *owners;
	struct heap_block *blocks;
	unsigned int nr_blocks, nr_live;
	struct moment *moments;
	unsigned int nr_moments;
	/* The heap has grown from this snapshot, if any. */
	const struct heap_snapshot *origin;
};

extern struct heap heap;

void heap_reset(void);
/* Forgets the blocks and moments that came after the heap's @earlier state. */
void heap_cut_back(const struct heap *earlier);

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
