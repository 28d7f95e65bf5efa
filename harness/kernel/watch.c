// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* This file keeps the list of watched objects, with who queued each. */
#include "kernel/watch.h"

#include "check/finding.h"
#include "sim/sim.h"

struct watch {
	struct watch *next;
	const volatile void *object;
	const char *kind, *what, *role;
	struct moment since;
};

/* The newest comes first, since most watches are short. */
static struct watch *watches;
static struct watch *spares;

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
	watch->next = watches;
	watches = watch;
}

void kernel_unwatch(const volatile void *object)
{
	for (struct watch **link = &watches; *link; link = &(*link)->next) {
		struct watch *watch = *link;

		if (watch->object != object)
			continue;
		*link = watch->next;
		watch->next = spares;
		spares = watch;
		return;
	}
}

static const struct watch *find_watch(const void *start, size_t size)
{
	const struct watch *watch = watches;

	while (watch && (uintptr_t)watch->object - (uintptr_t)start >= size)
		watch = watch->next;
	return watch;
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
