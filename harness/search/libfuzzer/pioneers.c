// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "search/libfuzzer/pioneers.h"

#include <string.h>

#include "base/random.h"
#include "base/text.h"
#include "search/libfuzzer/costs.h"

#define MAX_DRAWS 4

/* There are fewer of them than edges, so they need no limit. */
static struct pioneer *pioneers;
static unsigned int count;

void pioneers_add(const uint8_t *data, size_t size, unsigned int steps)
{
	pioneers = reallocate(pioneers, count + 1, sizeof(*pioneers));
	pioneers[count++] = (struct pioneer){
		memcpy(allocate(size + 1, 1), data, size), size, steps
	};
}

const struct pioneer *pioneers_pick(uint64_t seed)
{
	for (unsigned int draws = 0; count && draws < MAX_DRAWS; draws++) {
		seed = random_mix(seed);
		if (costs_allow(pioneers[seed % count].steps))
			return &pioneers[seed % count];
	}
	return NULL;
}
