/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The files of the shrinker share this state. A pass copies the best program so
 * far into a candidate, edits that, and tries it. The candidate becomes the
 * best only if it has the finding and is simpler. Other modules include
 * shrink.h.
 */
#ifndef CQFUZZ_PROGRAM_SHRINKER_H
#define CQFUZZ_PROGRAM_SHRINKER_H

#include "program/edit.h"
#include "program/shrink.h"
#include "base/random.h"

struct shrinker {
	const struct shrink_oracle *oracle;
	struct rng rng;
	unsigned int runs;
	/* These count runs, and a long run counts as several. */
	uint64_t spent, budget;
	/* A candidate that loses the finding gets this many other schedules. */
	unsigned int searches;
	/* This always has the finding, and gives way only to a simpler one. */
	struct program best;
	struct program candidate;
};

static inline bool has_budget(const struct shrinker *shrinker)
{
	return shrinker->spent < shrinker->budget;
}

/* shrink_try.c */

/* Orders programs by how much there is to read. */
uint64_t program_cost(const struct program *program);
struct shrink_verdict run_oracle(struct shrinker *shrinker,
				 const struct program *program, bool record);

static inline bool reproduces(struct shrinker *shrinker,
			      const struct program *program)
{
	return run_oracle(shrinker, program, false).same;
}

/* Makes the candidate a fresh copy of the best, for the caller to edit. */
struct program *new_candidate(struct shrinker *shrinker);
/* These say whether the candidate has become the best. */
bool try_candidate(struct shrinker *shrinker);
/* This one also tries other schedules, if the candidate's own does not do. */
bool try_with_search(struct shrinker *shrinker);
/*
 * This one tries only others, until @hits of at most @tries have the finding.
 */
bool try_rescheduled(struct shrinker *shrinker, unsigned int tries,
		     unsigned int hits);
/* Estimates how many random schedules it takes for one to have the finding. */
unsigned int measure_rarity(struct shrinker *shrinker, unsigned int limit);

/* shrink_switches.c */

/* Gives @program, which has the finding, few switches and no strategy. */
void simplify_schedule(struct shrinker *shrinker, struct program *program);
void retarget_switches(struct shrinker *shrinker);

/* shrink_passes.c. Each pass tries many candidates. */
void remove_parts(struct shrinker *shrinker);
void simplify_settings(struct shrinker *shrinker);
void rearrange_tasks(struct shrinker *shrinker);

#endif
