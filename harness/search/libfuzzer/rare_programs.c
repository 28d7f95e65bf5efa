// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "search/libfuzzer/rare_programs.h"

#include "base/random.h"

#define MAX_PROGRAMS 256U
/* A pick takes the rarest among this many programs, drawn at random. */
#define SAMPLE_SIZE 32
/* This many picks count as one hit, so that no program is picked for ever. */
#define PICKS_PER_HIT 16

static struct entry {
	const uint16_t *hits;
	unsigned int picks;
} entries[MAX_PROGRAMS];
static struct program programs[MAX_PROGRAMS];
static unsigned int nr_entries, picked;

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

void rare_programs_add(const struct program *program, const uint16_t *hits)
{
	const unsigned int index = nr_entries < MAX_PROGRAMS ? nr_entries++ :
							       find_stalest();

	entries[index] = (struct entry){ .hits = hits };
	program_copy(&programs[index], program);
}

const uint16_t *rare_programs_pick(struct program *program, uint64_t seed)
{
	struct rng rng;

	if (!nr_entries)
		return NULL;
	rng_seed(&rng, seed);
	picked = rng_below(&rng, nr_entries);
	for (unsigned int i = 1; i < SAMPLE_SIZE; i++) {
		const unsigned int other = rng_below(&rng, nr_entries);

		if (staleness(other) < staleness(picked))
			picked = other;
	}
	entries[picked].picks++;
	program_copy(program, &programs[picked]);
	return entries[picked].hits;
}

void rare_programs_replace(const struct program *program)
{
	program_copy(&programs[picked], program);
}
