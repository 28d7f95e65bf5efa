// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* This file keeps the list of watched objects, with who queued each. */
#include "kernel/watch.h"

#include "check/blocks.h"
#include "check/finding.h"
#include "check/remains.h"
#include "sim/sim.h"

#define NR_LISTS 128

struct watch {
	struct watch *next;
	const volatile void *object;
	const char *kind, *what, *role;
	struct moment since;
};

/* The newest of a list comes first, since most watches are short. */
static struct watch *lists[NR_LISTS];
static struct watch *spares;

/* All watches within one block are on one list, as are all outside the heap. */
static struct watch **list_of(const volatile void *object)
{
	const struct heap_block *block = heap_block_at((uintptr_t)object);

	return &lists[block ? (block - heap.blocks) % NR_LISTS : 0];
}

void kernel_watch(const volatile void *object, const char *kind,
		  const char *what, const char *role)
{
	struct watch *watch = spares;

	if (watch)
		spares = watch->next;
	else
		watch = sim_scratch(sizeof(*watch));
	watch->object = object;
	watch->kind = kind;
	watch->what = what;
	watch->role = role;
	moment_capture(&watch->since);
	watch->next = *list_of(object);
	*list_of(object) = watch;
	remains_add((uintptr_t)what);
}

void kernel_unwatch(const volatile void *object)
{
	for (struct watch **link = list_of(object); *link;
	     link = &(*link)->next) {
		struct watch *watch = *link;

		if (watch->object != object)
			continue;
		remains_remove((uintptr_t)watch->what);
		*link = watch->next;
		watch->next = spares;
		spares = watch;
		return;
	}
}

static const struct watch *find_watch(const void *start, size_t size)
{
	const struct watch *watch = *list_of(start);

	while (watch && (uintptr_t)watch->object - (uintptr_t)start >= size)
		watch = watch->next;
	return watch;
}

bool kernel_is_watched(const void *object)
{
	return find_watch(object, 1);
}

void kernel_check_unwatched(const void *block, size_t size)
{
	const struct watch *watch = find_watch(block, size);

	if (watch)
		check_fail_with(watch->kind, watch->object, watch->role,
				&watch->since, "freeing memory that holds %s",
				watch->what);
}

void kernel_check_may_init(const void *object, size_t size)
{
	const struct watch *watch = find_watch(object, size);

	if (watch)
		check_fail_with("init-while-queued", watch->object, watch->role,
				&watch->since,
				"initialising memory that holds %s",
				watch->what);
}
