// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "check/symbols.h"

#include <fnmatch.h>
#include <string.h>

#include "check/symbolizer.h"
#include "base/raw.h"

/* This is far more than the executable has calls and memory accesses. */
#define CACHE_SLOTS (1U << 17)
#define MAX_INLINES 16

struct cached_pc {
	uintptr_t pc;
	unsigned int nr_frames;
	struct frame frames[MAX_INLINES];
};

extern const struct source_record __start_cqfuzz_sources[]
	__attribute__((weak));
extern const struct source_record __stop_cqfuzz_sources[] __attribute__((weak));

static enum source_role role_of(const char *name)
{
	for (const struct source_record *file = __start_cqfuzz_sources;
	     file != __stop_cqfuzz_sources; file++)
		if (!strcmp(file->name, name))
			return file->role;
	return ROLE_RUNTIME;
}

/* The build keeps all files of all modules, and no others, under one folder. */
static bool is_beside_a_module(const char *name)
{
	for (const struct source_record *file = __start_cqfuzz_sources;
	     file != __stop_cqfuzz_sources; file++)
		if (file->role == ROLE_MODULE)
			return !strncmp(name, file->name,
					strcspn(file->name, "/") + 1);
	return false;
}

/*
 * The last frame is the function that the others were inlined into. A header
 * has no role of its own: its code is a primitive, unless the runtime uses it
 * or it is a module's own.
 */
static void assign_roles(struct frame *frames, unsigned int count)
{
	enum source_role of_header = ROLE_PRIMITIVE;

	while (count--) {
		struct frame *frame = &frames[count];
		const bool is_header = !fnmatch("*.h", frame->file, 0);

		frame->role = is_header ? of_header : role_of(frame->file);
		if (is_beside_a_module(frame->file))
			frame->role = ROLE_MODULE;
		if (frame->role == ROLE_RUNTIME)
			of_header = ROLE_RUNTIME;
	}
}

/*
 * Answers are cached, as a known finding can recur thousands of times a second.
 */
static const struct cached_pc *look_up(uintptr_t pc)
{
	static struct cached_pc *slots[CACHE_SLOTS];
	static struct cached_pc *unused;
	unsigned int slot = pc % CACHE_SLOTS;
	struct cached_pc *entry;

	while (slots[slot] && slots[slot]->pc != pc)
		slot = (slot + 1) % CACHE_SLOTS;
	if (slots[slot])
		return slots[slot];

	if (!unused)
		unused = raw_reserve(CACHE_SLOTS * sizeof(*unused));
	entry = slots[slot] = unused++;
	entry->pc = pc;
	entry->nr_frames = symbolizer_ask(pc, entry->frames, MAX_INLINES);
	assign_roles(entry->frames, entry->nr_frames);
	return entry;
}

unsigned int symbols_expand(const struct call_stack *stack,
			    struct frame frames[SYMBOLS_MAX_FRAMES])
{
	unsigned int count = 0;

	for (unsigned int depth = 0; depth < stack->depth; depth++) {
		const struct cached_pc *entry = look_up(stack->pcs[depth]);

		for (unsigned int i = 0;
		     i < entry->nr_frames && count < SYMBOLS_MAX_FRAMES; i++)
			frames[count++] = entry->frames[i];
	}
	return count;
}
