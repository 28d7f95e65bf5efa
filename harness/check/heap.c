// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "check/heap.h"

#include "check/access.h"
#include "check/blocks.h"
#include "check/race.h"
#include "check/remains.h"
#include "check/finding_list.h"
#include "check/shadow.h"

/* A connection of RDS takes about a megabyte each time that it is made again. */
#define ARENA_BYTES (256UL << 20)
/* At least this much after the last block is poisoned. */
#define POISON_AHEAD (1UL << 20)
#define ARENA_GRANULES (ARENA_BYTES / HEAP_GRANULE)
/* As a pointer it faults, and as a count it is absurd. */
#define UNINITIALISED_BYTE 0x5a

struct heap heap;

/* Poisoning the whole arena would take longer than most commands do. */
static void poison_ahead_of(size_t used)
{
	static size_t poisoned;

	for (; poisoned < used + POISON_AHEAD; poisoned += POISON_AHEAD)
		shadow_poison(heap.arena + poisoned, POISON_AHEAD);
}

void heap_reset(void)
{
	if (!heap.arena) {
		/* The page before the first block catches an underflow. */
		const uintptr_t start = (uintptr_t)raw_reserve(
			4096 + ARENA_BYTES + 2 * POISON_AHEAD);

		shadow_poison(start, 4096);
		heap.arena = start + 4096;
		poison_ahead_of(0);
		heap.owners =
			raw_reserve(ARENA_GRANULES * sizeof(*heap.owners));
		heap.blocks =
			raw_reserve(ARENA_GRANULES * sizeof(*heap.blocks));
	}
	heap_cut_back(0, 0);
	heap.nr_live = 0;
	heap.origin = heap.has_stacks_of = NULL;
}

void heap_cut_back(size_t used, unsigned int nr_blocks)
{
	shadow_poison(heap.arena + used, heap.used - used);
	race_forget(heap.arena + used, heap.used - used);
	raw_trim((void *)heap.arena, used, heap.used);
	raw_trim(heap.blocks, nr_blocks * sizeof(*heap.blocks),
		 heap.nr_blocks * sizeof(*heap.blocks));
	heap.used = used;
	heap.nr_blocks = nr_blocks;
}

static uint32_t *set_owners(const struct heap_block *block, uint32_t flags)
{
	uint32_t *owner =
		&heap.owners[(block->start - heap.arena) / HEAP_GRANULE];
	const uint32_t value = (uint32_t)(block - heap.blocks) | flags;

	for (size_t left = heap_granules_in(block->size); left; left--)
		*owner++ = value;
	return owner;
}

void heap_align(size_t alignment)
{
	/* The gap after the newest block grows. */
	for (; heap.used % alignment; heap.used += HEAP_GRANULE)
		heap.owners[heap.used / HEAP_GRANULE] = (heap.nr_blocks - 1) |
							HEAP_UNUSABLE;
}

void *heap_alloc(size_t size, bool zeroed)
{
	struct heap_block *block = &heap.blocks[heap.nr_blocks];
	void *start = (void *)(heap.arena + heap.used);
	const size_t span = (heap_granules_in(size) + 1) * HEAP_GRANULE;

	if (size > ARENA_BYTES || span > ARENA_BYTES - heap.used)
		check_fail(FINDING_HARNESS_GAP, NULL,
			   "one run allocates more than %lu MB",
			   ARENA_BYTES >> 20);

	block->start = (uintptr_t)start;
	block->size = size;
	block->freed = false;
	block->excused = false;
	block->prefix = NULL;
	moment_capture(&block->allocated_at);
	*set_owners(block, 0) = heap.nr_blocks++ | HEAP_UNUSABLE;
	heap.used += span;
	poison_ahead_of(heap.used);
	heap.nr_live++;
	remains_add(size);

	shadow_unpoison(block->start, size);
	raw_fill_chunks(start, zeroed ? 0 : UNINITIALISED_BYTE, size);
	trace_add(TRACE_ALLOC, start, (long)size, "%s", "");
	return start;
}

static struct heap_block *live_block(const void *start)
{
	struct heap_block *block = heap_block_at((uintptr_t)start);

	if (!block || block->start != (uintptr_t)start)
		check_fail("invalid-free", start,
			   "this address did not come from an allocation");
	if (block->freed)
		check_fail_with("double-free", start, "freed by",
				&block->freed_at, "the block is already freed");
	return block;
}

size_t heap_size(const void *start)
{
	return live_block(start)->size;
}

void heap_free_for(const void *start, const struct call_stack *stack)
{
	struct heap_block *block = live_block(start);

	race_free(block->start, block->size, stack);
	block->freed = true;
	moment_capture(&block->freed_at);
	if (stack)
		block->freed_at.stack = *stack;
	set_owners(block, HEAP_UNUSABLE);
	heap.nr_live--;
	remains_remove(block->size);
	shadow_poison(block->start,
		      heap_granules_in(block->size) * HEAP_GRANULE);
	trace_add(TRACE_FREE, start, (long)block->size, "%s", "");
}

void heap_free(const void *start)
{
	heap_free_for(start, NULL);
}

void heap_check(const volatile void *address)
{
	if (heap_is_unusable((uintptr_t)address))
		access_fail((uintptr_t)address, 0, ACCESS_UNKNOWN);
}

void heap_check_read(const void *start, size_t size)
{
	const struct heap_block *block = heap_block_at((uintptr_t)start);

	heap_check(start);
	if (block && (uintptr_t)start + size > block->start + block->size)
		access_fail(block->start + block->size, size, ACCESS_READ);
}

bool heap_is_freed(const volatile void *address)
{
	const struct heap_block *block = heap_block_at((uintptr_t)address);

	return block && block->freed;
}

void heap_name(const volatile void *address, const char *prefix,
	       unsigned int index)
{
	struct heap_block *block = heap_block_at((uintptr_t)address);

	if (!block)
		return;
	block->prefix = prefix;
	block->index = index;
	trace_add(TRACE_NAME, (const void *)block->start, 0, "%s%u", prefix,
		  index);
}

void heap_excuse(const volatile void *address)
{
	struct heap_block *block = heap_block_at((uintptr_t)address);

	if (block)
		block->excused = true;
}
