/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* What the files of the shrinker share. Others include shrink.h. */
#ifndef CQFUZZ_PROGRAM_SHRINKER_H
#define CQFUZZ_PROGRAM_SHRINKER_H

#include "program/draft.h"
#include "program/shrink.h"
#include "base/random.h"

struct shrinker {
	const struct shrink_oracle *oracle;
	struct rng rng;
	unsigned int runs;
	/* In runs, of which a long one counts as several. */
	uint64_t spent, budget;
	/* Other schedules to try on a candidate that its own no longer fits. */
	unsigned int searches;
	/* Always has the finding, and is only ever replaced with a cheaper one. */
	struct program best;
	struct program candidate;
};

static inline bool has_budget(const struct shrinker *shrinker)
{
	return shrinker->spent < shrinker->budget;
}

/* shrink_offer.c */

/* Orders programs by how much there is to read. */
uint64_t program_cost(const struct program *program);
struct shrink_verdict consult(struct shrinker *shrinker,
			      const struct program *program, bool record);

static inline bool reproduces(struct shrinker *shrinker,
			      const struct program *program)
{
	return consult(shrinker, program, false).same;
}

/* The candidate, as a fresh copy of the best, for the caller to edit. */
struct program *new_candidate(struct shrinker *shrinker);
/* These say whether the candidate has become the best. */
bool offer(struct shrinker *shrinker);
/* Under other schedules too, if its own does not do. */
bool offer_with_search(struct shrinker *shrinker);
/* Under other schedules alone: up to @tries, or @hits that have the finding. */
bool offer_rescheduled(struct shrinker *shrinker, unsigned int tries,
		       unsigned int hits);
/* How many random schedules it takes for one to have the finding. */
unsigned int measure_rarity(struct shrinker *shrinker, unsigned int limit);

/* shrink_switches.c */

/* Gives @program, which has the finding, few switches and no strategy. */
void simplify_schedule(struct shrinker *shrinker, struct program *program);
void retarget_switches(struct shrinker *shrinker);

/* shrink_passes.c: each offers many candidates. */
void remove_parts(struct shrinker *shrinker);
void simplify_settings(struct shrinker *shrinker);
void rearrange_tasks(struct shrinker *shrinker);

#endif
