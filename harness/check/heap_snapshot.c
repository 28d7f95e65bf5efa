// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "check/heap_snapshot.h"

#include "base/text.h"
#include "check/race.h"
#include "check/shadow.h"
#include "check/shared_moment.h"

/* Copying a gap of this size costs no more than starting another copy. */
#define MAX_GAP 256

/* These are the blocks from @first up to @end, and where in the arena they lie. */
struct stretch {
	unsigned int first, end;
	uint32_t offset, size;
};

static void save_stretches(struct saved_memory *saved)
{
	struct stretch *stretches = allocate(heap.nr_live + 1,
					     sizeof(*stretches));
	struct stretch *last = NULL;

	for (unsigned int i = 0; i < heap.nr_blocks; i++) {
		const struct heap_block *block = &heap.blocks[i];
		const size_t offset = block->start - heap.arena;

		if (block->freed)
			continue;
		if (!last || offset > last->offset + last->size + MAX_GAP) {
			last = last ? last + 1 : stretches;
			*last = (struct stretch){ .first = i,
						  .offset = offset };
		}
		last->end = i + 1;
		last->size = offset - last->offset +
			     heap_granules_in(block->size) * HEAP_GRANULE;
	}
	memory_save(saved, stretches,
		    last ? (last + 1 - stretches) * sizeof(*last) : 0);
	free(stretches);
}

void heap_share_moments(void)
{
	for (struct heap_block *block = heap.blocks;
	     block < heap.blocks + heap.nr_blocks; block++) {
		block->allocated_at = moment_share(block->allocated_at);
		if (block->freed)
			block->freed_at = moment_share(block->freed_at);
	}
	heap.nr_moments = 0;
}

void heap_take_snapshot(struct heap_snapshot *snapshot)
{
#ifdef CQFUZZ_ASAN
	memory_save(&snapshot->shadow, shadow_of(heap.arena),
		    heap.used / SHADOW_UNIT);
#endif
	memory_save(&snapshot->contents, (void *)heap.arena, heap.used);
	memory_save(&snapshot->owners, heap.owners,
		    heap.used / HEAP_GRANULE * sizeof(*heap.owners));
	memory_save(&snapshot->blocks, heap.blocks,
		    heap.nr_blocks * sizeof(*heap.blocks));
	save_stretches(&snapshot->stretches);
	heap.origin = snapshot;
	snapshot->header = heap;
}

/* The heap holds some other boot, so the freed blocks have to be put back too. */
static void change_origin(const struct heap_snapshot *snapshot)
{
	heap_reset();
	memory_put_back(&snapshot->shadow);
	memory_put_back(&snapshot->owners);
	memory_put_back(&snapshot->blocks);
}

static void revive(const struct heap_snapshot *snapshot,
		   const struct stretch *stretch)
{
	const size_t per_owner = HEAP_GRANULE / sizeof(*heap.owners);

#ifdef CQFUZZ_ASAN
	memory_put_back_part(&snapshot->shadow, stretch->offset / SHADOW_UNIT,
			     stretch->size / SHADOW_UNIT);
#endif
	memory_put_back_part(&snapshot->owners, stretch->offset / per_owner,
			     stretch->size / per_owner);
	memory_put_back_part(
		&snapshot->blocks, stretch->first * sizeof(*heap.blocks),
		(stretch->end - stretch->first) * sizeof(*heap.blocks));
	race_forget(heap.arena + stretch->offset, stretch->size);
}

void heap_restore(const struct heap_snapshot *snapshot)
{
	const struct stretch *stretches = snapshot->stretches.copy;
	const bool is_origin = heap.origin == snapshot;

	if (is_origin)
		heap_cut_back(&snapshot->header);
	else
		change_origin(snapshot);
	for (size_t i = 0; i < snapshot->stretches.size / sizeof(*stretches);
	     i++) {
		memory_put_back_part(&snapshot->contents, stretches[i].offset,
				     stretches[i].size);
		if (is_origin)
			revive(snapshot, &stretches[i]);
	}
	heap = snapshot->header;
}
