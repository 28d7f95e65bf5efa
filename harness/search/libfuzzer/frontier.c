// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "search/libfuzzer/frontier.h"

#include "base/random.h"

#define FRONTIER_SIZE 256U
#define CONTESTANTS 32
/* So many picks weigh as much as one hit, so that none is picked for ever. */
#define PICKS_PER_HIT 16

static struct entry {
	const uint16_t *hits;
	unsigned int picks;
} entries[FRONTIER_SIZE];
static struct program programs[FRONTIER_SIZE];
static unsigned int nr_entries;

static unsigned int staleness(unsigned int index)
{
	return *entries[index].hits * PICKS_PER_HIT + entries[index].picks;
}

static unsigned int find_stalest(void)
{
	unsigned int stalest = 0;

	for (unsigned int i = 1; i < nr_entries; i++)
		if (staleness(i) > staleness(stalest))
			stalest = i;
	return stalest;
}

void frontier_add(const struct program *program, const uint16_t *hits)
{
	const unsigned int index = nr_entries < FRONTIER_SIZE ? nr_entries++ :
								find_stalest();

	entries[index] = (struct entry){ .hits = hits };
	program_copy(&programs[index], program);
}

bool frontier_pick(struct program *program, uint64_t seed)
{
	unsigned int best;
	struct rng rng;

	if (!nr_entries)
		return false;
	rng_seed(&rng, seed);
	best = rng_below(&rng, nr_entries);
	for (unsigned int i = 1; i < CONTESTANTS; i++) {
		const unsigned int rival = rng_below(&rng, nr_entries);

		if (staleness(rival) < staleness(best))
			best = rival;
	}
	entries[best].picks++;
	program_copy(program, &programs[best]);
	return true;
}
