// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "search/libfuzzer/shares.h"

/* Every weight divides this. */
#define WHOLE 120

static const unsigned int weights[NR_SOURCES] = {
#ifdef CQFUZZ_TSAN
	/* A step costs more here, so error paths are left to the other sanitizer. */
	[SOURCE_FAULTS] = 2,   [SOURCE_RIVALS] = 10,
#else
	[SOURCE_FAULTS] = 8,   [SOURCE_RIVALS] = 8,
#endif
	[SOURCE_MUTATION] = 6, [SOURCE_AIM] = 4,
	[SOURCE_SLOW] = 3,     [SOURCE_ENDINGS] = 3,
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
