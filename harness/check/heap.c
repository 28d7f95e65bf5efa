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
			RAW_PAGE + ARENA_BYTES + 2 * POISON_AHEAD);

		shadow_poison(start, RAW_PAGE);
		heap.arena = start + RAW_PAGE;
		poison_ahead_of(0);
		heap.owners =
			raw_reserve(ARENA_GRANULES * sizeof(*heap.owners));
		heap.blocks =
			raw_reserve(ARENA_GRANULES * sizeof(*heap.blocks));
		heap.moments =
			raw_reserve(2 * ARENA_GRANULES * sizeof(*heap.moments));
	}
	heap_cut_back(&(struct heap){ 0 });
	heap.nr_live = 0;
	heap.origin = NULL;
}

void heap_cut_back(const struct heap *earlier)
{
	const size_t used = earlier->used;

	shadow_poison(heap.arena + used, heap.used - used);
	race_forget(heap.arena + used, heap.used - used);
	raw_trim((void *)heap.arena, used, heap.used);
	raw_trim(heap.blocks, earlier->nr_blocks * sizeof(*heap.blocks),
		 heap.nr_blocks * sizeof(*heap.blocks));
	raw_trim(heap.moments, earlier->nr_moments * sizeof(*heap.moments),
		 heap.nr_moments * sizeof(*heap.moments));
	heap.used = used;
	heap.nr_blocks = earlier->nr_blocks;
	heap.nr_moments = earlier->nr_moments;
}

/* The moment has @stack in place of the running actor's, if that is not NULL. */
static const struct moment *log_moment(const struct call_stack *stack)
{
	struct moment *now = &heap.moments[heap.nr_moments++];

	moment_capture(now);
	if (stack)
		now->stack = *stack;
	return now;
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

	*block = (struct heap_block){ .start = (uintptr_t)start,
				      .size = size,
				      .allocated_at = log_moment(NULL) };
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
				block->freed_at, "the block is already freed");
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
	block->freed_at = log_moment(stack);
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
