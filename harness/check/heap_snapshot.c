// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "check/heap_snapshot.h"

#include "base/text.h"
#include "check/race.h"
#include "check/shadow.h"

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
	heap.origin = heap.has_stacks_of = snapshot;
	snapshot->header = heap;
}

/*
 * Most of a record is its two stacks. A run never changes the first, and the second
 * matters only once the block is freed, after which no run changes it either.
 */
static void restore_records(const struct heap_snapshot *snapshot,
			    unsigned int first, unsigned int end)
{
	const struct heap_block *saved = snapshot->blocks.copy;

	for (unsigned int i = first; i < end; i++)
		__builtin_memcpy(&heap.blocks[i], &saved[i],
				 offsetof(struct heap_block, allocated_at));
}

/* The heap holds some other boot, so the freed blocks have to be put back too. */
static void change_origin(const struct heap_snapshot *snapshot)
{
	heap_reset();
	memory_put_back(&snapshot->shadow);
	memory_put_back(&snapshot->owners);
	restore_records(snapshot, 0, snapshot->header.nr_blocks);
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
	restore_records(snapshot, stretch->first, stretch->end);
	race_forget(heap.arena + stretch->offset, stretch->size);
}

void heap_restore(const struct heap_snapshot *snapshot, bool with_stacks)
{
	const struct stretch *stretches = snapshot->stretches.copy;
	const bool is_origin = heap.origin == snapshot;
	const bool has_stacks = heap.has_stacks_of == snapshot;

	if (is_origin)
		heap_cut_back(snapshot->header.used,
			      snapshot->header.nr_blocks);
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
	if (!has_stacks && with_stacks)
		memory_put_back(&snapshot->blocks);
	else if (!has_stacks)
		heap.has_stacks_of = NULL;
}
