// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "search/libfuzzer/pioneers.h"

#include "base/random.h"
#include "search/libfuzzer/costs.h"

#define MAX_DRAWS 16

/* An edge brings in only a few of them, so they need no limit. */
static struct kept_list pioneers, followers;

void pioneers_add(const struct program *program)
{
	kept_add(&pioneers, program, costs_of_last_run());
	costs_note_pioneer(costs_of_last_run());
}

void pioneers_add_follower(const struct program *program)
{
	kept_add(&followers, program, costs_of_last_run());
}

const struct kept *pioneers_take_next(void)
{
	static unsigned int nr_taken;

	return nr_taken < pioneers.count ? &pioneers.items[nr_taken++] : NULL;
}

static const struct kept *pick(const struct kept_list *list, uint64_t seed)
{
	for (unsigned int draws = 0; list->count && draws < MAX_DRAWS;
	     draws++) {
		seed = random_mix(seed);
		if (costs_allow(list->items[seed % list->count].cost))
			return &list->items[seed % list->count];
	}
	return NULL;
}

const struct kept *pioneers_pick(uint64_t seed)
{
	return pick(&pioneers, seed);
}

const struct kept *pioneers_pick_follower(uint64_t seed)
{
	return pick(&followers, seed);
}
