// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "check/heap.h"

#include "check/access.h"
#include "check/blocks.h"
#include "check/race.h"
#include "check/remains.h"
#include "check/finding_list.h"
#include "base/raw.h"

#ifdef CQFUZZ_ASAN
#include <sanitizer/asan_interface.h>
#define poison(start, size) __asan_poison_memory_region((void *)(start), size)
#define unpoison(start, size) \
	__asan_unpoison_memory_region((void *)(start), size)
#else
#define poison(start, size) ((void)0)
#define unpoison(start, size) ((void)0)
#endif

#define ARENA_BYTES (64UL << 20)
#define ARENA_GRANULES (ARENA_BYTES / HEAP_GRANULE)
/* As a pointer it faults, and as a count it is absurd. */
#define UNINITIALISED_BYTE 0x5a

struct heap heap;
/* The first records still have the stacks that they have in this snapshot. */
static const struct heap_snapshot *has_stacks_of;

static void empty_arena(void)
{
	if (!heap.arena) {
		/* The page before the first block catches an underflow. */
		const uintptr_t start =
			(uintptr_t)raw_reserve(ARENA_BYTES + 8192);

		poison(start, ARENA_BYTES + 8192);
		heap.arena = start + 4096;
		heap.owners =
			raw_reserve(ARENA_GRANULES * sizeof(*heap.owners));
		heap.blocks =
			raw_reserve(ARENA_GRANULES * sizeof(*heap.blocks));
	}
	if (heap.nr_live)
		poison(heap.arena, heap.used);
	race_forget(heap.arena, heap.used);
	raw_trim((void *)heap.arena, heap.used);
	if (raw_trim(heap.blocks, heap.nr_blocks * sizeof(*heap.blocks)))
		has_stacks_of = NULL;
	heap.used = 0;
	heap.nr_blocks = 0;
	heap.nr_live = 0;
}

void heap_reset(void)
{
	empty_arena();
	has_stacks_of = NULL;
}

void heap_take_snapshot(struct heap_snapshot *snapshot)
{
#ifdef CQFUZZ_ASAN
	size_t scale, offset;

	__asan_get_shadow_mapping(&scale, &offset);
	memory_save(&snapshot->shadow, (void *)((heap.arena >> scale) + offset),
		    heap.used >> scale);
#endif
	memory_save(&snapshot->header, &heap, sizeof(heap));
	memory_save(&snapshot->contents, (void *)heap.arena, heap.used);
	memory_save(&snapshot->owners, heap.owners,
		    heap.used / HEAP_GRANULE * sizeof(*heap.owners));
	memory_save(&snapshot->blocks, heap.blocks,
		    heap.nr_blocks * sizeof(*heap.blocks));
	has_stacks_of = snapshot;
}

/*
 * Most of a record is its two stacks. A run never changes the first, and the second
 * matters only once the block is freed, after which no run changes it either.
 */
static void restore_blocks(const struct heap_snapshot *snapshot,
			   bool with_stacks)
{
	const struct heap_block *saved = snapshot->blocks.copy;

	if (has_stacks_of != snapshot) {
		has_stacks_of = with_stacks ? snapshot : NULL;
		if (with_stacks) {
			memory_put_back(&snapshot->blocks);
			return;
		}
	}
	for (unsigned int i = 0; i < heap.nr_blocks; i++)
		__builtin_memcpy(&heap.blocks[i], &saved[i],
				 offsetof(struct heap_block, allocated_at));
}

void heap_restore(const struct heap_snapshot *snapshot, bool with_stacks)
{
	empty_arena();
	memory_put_back(&snapshot->header);
	memory_put_back(&snapshot->contents);
	memory_put_back(&snapshot->shadow);
	memory_put_back(&snapshot->owners);
	restore_blocks(snapshot, with_stacks);
}

static size_t granules_in(size_t size)
{
	return (size + HEAP_GRANULE - 1) / HEAP_GRANULE;
}

static uint32_t *set_owners(const struct heap_block *block, uint32_t flags)
{
	uint32_t *owner =
		&heap.owners[(block->start - heap.arena) / HEAP_GRANULE];
	const uint32_t value = (uint32_t)(block - heap.blocks) | flags;

	for (size_t left = granules_in(block->size); left; left--)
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
	const size_t span = (granules_in(size) + 1) * HEAP_GRANULE;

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
	heap.nr_live++;
	remains_add(size);

	unpoison(start, size);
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
	poison(start, granules_in(block->size) * HEAP_GRANULE);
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
