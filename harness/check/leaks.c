// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "check/leaks.h"

#include "check/blocks.h"
#include "check/finding.h"

#define for_each_live_block(block)                          \
	for (struct heap_block *block = heap.blocks;        \
	     block < heap.blocks + heap.nr_blocks; block++) \
		if (!block->freed)

/* Calls @visit for each other block that a word of @from points into. */
static void scan(const struct heap_block *from,
		 void (*visit)(struct heap_block *to))
{
	const uintptr_t *words = (const uintptr_t *)from->start;

	for (size_t i = 0; i < from->size / sizeof(*words); i++) {
		struct heap_block *to = heap_block_at(words[i]);

		if (to && to != from)
			visit(to);
	}
}

static void excuse(struct heap_block *block);

static void excuse_if_live(struct heap_block *block)
{
	if (!block->freed)
		excuse(block);
}

/*
 * Linux frees the uobject of an object that it has to leak, without dropping
 * the references in it. So one freed block is looked through.
 */
static void excuse(struct heap_block *block)
{
	if (block->freed) {
		scan(block, excuse_if_live);
		return;
	}
	if (block->excused)
		return;
	block->excused = true;
	scan(block, excuse);
}

static void mark_pointed_to(struct heap_block *block)
{
	block->pointed_to = true;
}

/* The one that keeps the others alive; in a cycle, the newest, as children are. */
static const struct heap_block *find_culprit(void)
{
	const struct heap_block *newest = NULL;

	for_each_live_block(block)
		if (!block->excused)
			scan(block, mark_pointed_to);
	for_each_live_block(block) {
		if (block->excused)
			continue;
		if (!block->pointed_to)
			return block;
		newest = block;
	}
	return newest;
}

void leaks_excuse_index_entries(const void *object)
{
	for_each_live_block(block) {
		const void *const *words = (const void *const *)block->start;

		for (size_t i = 0; i < block->size / sizeof(*words); i++)
			block->excused |= words[i] == object;
	}
}

void leaks_excuse_all(void)
{
	for_each_live_block(block)
		block->excused = true;
}

void leaks_check(void)
{
	const struct heap_block *culprit;
	unsigned int leaked = 0;

	if (!heap.nr_live)
		return;
	for_each_live_block(block) {
		block->pointed_to = false;
		if (block->excused)
			scan(block, excuse);
	}
	for_each_live_block(block)
		leaked += !block->excused;

	culprit = find_culprit();
	if (culprit)
		check_fail("memory-leak", (const void *)culprit->start,
			   "%zu bytes are never freed (%u block%s in all)",
			   culprit->size, leaked, leaked == 1 ? "" : "s");
}
