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

/* A schedule with more switches than this is hard to follow. */
#define READABLE_SWITCHES 4
/* More than this are no clearer than the seed that gave them, and break at any edit. */
#define SWITCHES_FOR_A_SEED 24
#define MAX_STALLS 2

/* An actor of that kind is held up at that code, or just after it. */
struct site_stall {
	uintptr_t site;
	enum actor kind;
	bool is_after;
};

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
	/* If the best has "schedule stall", its switches stand for these. */
	struct site_stall stalls[MAX_STALLS];
	unsigned int nr_stalls;
	/* They were last looked for when it had this many operations. */
	unsigned int nr_ops_at_stalls;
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

struct shrink_steps list_steps(struct shrinker *shrinker,
			       const struct program *program);

/* Makes the candidate a fresh copy of the best, for the caller to edit. */
struct program *new_candidate(struct shrinker *shrinker);
/* These say whether the candidate has become the best. For this one it has the finding. */
bool accept_if_cheaper(struct shrinker *shrinker);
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

/* Gives @program, which has the finding, few switches and no seed, if it can. */
void simplify_schedule(struct shrinker *shrinker, struct program *program);
void retarget_switches(struct shrinker *shrinker);

/* shrink_stalls.c */

/* If the best has a long schedule, this tries one or two stalls in its place. */
void reduce_to_stalls(struct shrinker *shrinker);
/* Gives the candidate the stalls of the best, wherever its edits have moved them. */
bool reproduces_stalled(struct shrinker *shrinker);

/* shrink_passes.c. Each pass tries many candidates. */
void remove_parts(struct shrinker *shrinker);
void simplify_settings(struct shrinker *shrinker);
void rearrange_tasks(struct shrinker *shrinker);

#endif
