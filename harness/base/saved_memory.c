// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "base/saved_memory.h"

#include <err.h>
#include <stdlib.h>

#include "base/exit_code.h"
#include "base/raw.h"

static size_t saved_in_all;

size_t memory_saved_in_all(void)
{
	return saved_in_all;
}

void memory_save(struct saved_memory *saved, void *place, size_t size)
{
	/* A sanitizer's allocator takes longer over a large block than the copy does. */
	if (size >= saved->room) {
		saved_in_all += size + 1 - saved->room;
		saved->room = size + 1;
		free(saved->copy);
		saved->copy = malloc(saved->room);
	}
	if (!saved->copy)
		err(EXIT_USAGE, "cannot save %zu bytes", size);
	saved->place = place;
	saved->size = size;
	raw_copy(saved->copy, place, size);
}

/*
 * Each run starts with this. On some processors the string instruction takes nearly
 * twice as long as a loop, which is volatile so that it does not become a memcpy().
 */
__attribute__((no_sanitize("address", "thread"))) void memory_put_back_part(
	const struct saved_memory *saved, size_t offset, size_t size)
{
	const char *from = (const char *)saved->copy + offset;
	char *to = (char *)saved->place + offset;
	size_t done = 0;

	for (; done + RAW_CHUNK <= size; done += RAW_CHUNK)
		*(volatile raw_chunk *)(to + done) =
			*(const raw_chunk *)(from + done);
	for (; done < size; done++)
		*(volatile char *)(to + done) = from[done];
}

void memory_put_back(const struct saved_memory *saved)
{
	memory_put_back_part(saved, 0, saved->size);
}
