// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "search/libfuzzer/shares.h"

#include "search/libfuzzer/tuning.h"

/* Every weight divides this. */
#define WHOLE 120

/*
 * A step costs more under ThreadSanitizer, so that build leaves error paths and long runs
 * to the other. In return it sees far more conflicts.
 */
static const unsigned int weights[NR_SOURCES] = {
	[SOURCE_FAULTS] = WATCHES_FOR_RACES ? 2 : 8,
	[SOURCE_RIVALS] = 4,
	[SOURCE_CONFLICTS] = WATCHES_FOR_RACES ? 12 : 6,
	[SOURCE_ENDINGS] = 4,
	[SOURCE_MUTATION] = WATCHES_FOR_RACES ? 6 : 8,
	[SOURCE_AIM] = WATCHES_FOR_RACES ? 2 : 3,
	[SOURCE_SLOW] = WATCHES_FOR_RACES ? 1 : 2,
};

/* A source's clock advances by the steps that it has had, over its weight. */
static uint64_t clocks[NR_SOURCES], now;

enum source shares_next(unsigned int idle)
{
	enum source next = SOURCE_MUTATION;

	for (enum source each = 0; each < NR_SOURCES; each++)
		if (!(idle & 1U << each) && clocks[each] < clocks[next])
			next = each;
	now = clocks[next];
	for (enum source each = 0; each < NR_SOURCES; each++)
		if (clocks[each] < now)
			clocks[each] = now;
	return next;
}

bool shares_is_due(enum source source)
{
	return clocks[source] <= now;
}

void shares_charge(enum source source, uint64_t steps)
{
	clocks[source] += steps * (WHOLE / weights[source]);
}
