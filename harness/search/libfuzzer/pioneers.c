// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "search/libfuzzer/pioneers.h"

#include "base/random.h"
#include "search/libfuzzer/costs.h"

#define MAX_DRAWS 16

/* There are fewer of them than edges, so they need no limit. */
static struct kept_list pioneers;

void pioneers_add(struct kept input)
{
	kept_add(&pioneers, input);
	costs_note_pioneer(input.cost);
}

const struct kept *pioneers_pick(uint64_t seed)
{
	for (unsigned int draws = 0; pioneers.count && draws < MAX_DRAWS;
	     draws++) {
		seed = random_mix(seed);
		if (costs_allow(pioneers.items[seed % pioneers.count].cost))
			return &pioneers.items[seed % pioneers.count];
	}
	return NULL;
}
