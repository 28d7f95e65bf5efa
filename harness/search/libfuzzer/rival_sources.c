// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "search/libfuzzer/rival_sources.h"

#include "program/mutate.h"
#include "search/libfuzzer/conflicts.h"
#include "search/libfuzzer/costs.h"
#include "search/libfuzzer/loose_ends.h"
#include "search/libfuzzer/novelty.h"
#include "search/libfuzzer/pioneers.h"
#include "search/libfuzzer/rival.h"
#include "search/libfuzzer/tuning.h"

/* Seeds have few of the settings that their objects can have. */
#define EDIT_ONE_IN 3
/* These rivals are left to chance, since novelty.h does not see all that matters. */
#define PLAIN_RIVAL_ONE_IN 4
/* Most programs with a fault differ from another only on a short error path. */
#define SURVEY_FAULTY_ONE_IN 2

static struct program candidate;

static int add_rival(int (*add)(struct program *program, uint64_t seed),
		     struct rng *rng)
{
	if (rng_one_in(rng, EDIT_ONE_IN))
		program_edit(&candidate, rng_next(rng));
	return add(&candidate, rng_next(rng));
}

static void take_candidate(struct input *next, unsigned int cost)
{
	next->terms.base_cost = cost;
	program_copy(&next->program, &candidate);
}

/* Returns false if the candidate got no rival. */
static bool start_round(struct input *next, unsigned int cost,
			struct round_plan plan, struct rng *rng)
{
	if (plan.victim == ARG_ABSENT)
		return false;
	take_candidate(next, cost);
	rival_start(&next->program, &plan, rng_next(rng));
	return true;
}

bool source_nearby_rival(struct input *next, const struct offer *offer)
{
	struct rng *rng = offer->rng;
	struct round_plan plan = { .sort = RIVAL_NEARBY, .victim = ARG_ABSENT };
	unsigned int left = tuning.novelty && !rng_one_in(rng,
							  PLAIN_RIVAL_ONE_IN) ?
				    costs_nr_candidates() :
				    1;
	unsigned int most = 0;

	for (; tuning.rivals && left; left--) {
		const unsigned int cost = sources_take_base(&candidate, offer);
		const int victim = add_rival(program_add_rival, rng);
		unsigned int novelty;

		if (victim == ARG_ABSENT)
			continue;
		novelty = novelty_of_rival(&candidate, victim, NOVELTY_RATE);
		if (novelty < most)
			continue;
		most = novelty;
		plan.victim = victim;
		take_candidate(next, cost);
	}
	if (plan.victim == ARG_ABSENT)
		return false;
	novelty_of_rival(&next->program, plan.victim, NOVELTY_COUNT);
	rival_start(&next->program, &plan, rng_next(rng));
	return true;
}

static bool survey_pioneer(struct input *next, struct rng *rng)
{
	const struct kept *input;

	while ((input = pioneers_take_next())) {
		const unsigned int cost = kept_open(input, &candidate);

		if (!candidate.nr_ops || program_has_boot_fault(&candidate) ||
		    (candidate.nr_faults &&
		     !rng_one_in(rng, SURVEY_FAULTY_ONE_IN)))
			continue;
		take_candidate(next, cost);
		next->terms.is_survey = true;
		return true;
	}
	return false;
}

bool source_borrowed_rival(struct input *next, const struct offer *offer)
{
	static struct program donors[CONFLICT_MAX_RIVALS];
	struct round_plan plan = { .sort = RIVAL_BORROWED };
	struct loan loans[CONFLICT_MAX_RIVALS];
	struct conflict conflict;
	unsigned int cost;

	if (tuning.conflicts && survey_pioneer(next, offer->rng))
		return true;
	if (!conflicts_pick(&conflict, rng_next(offer->rng)))
		return false;
	cost = kept_open(&conflict.victim.input, &candidate);
	for (unsigned int i = 0; i < conflict.nr_rivals; i++) {
		cost += kept_open(&conflict.rivals[i].input, &donors[i]);
		loans[i] = (struct loan){ &donors[i], conflict.rivals[i].op };
	}
	plan.field = conflict.field;
	plan.victim = program_borrow_rival(&candidate, conflict.victim.op,
					   loans, conflict.nr_rivals,
					   rng_next(offer->rng));
	return start_round(next, cost, plan, offer->rng);
}

bool source_ending(struct input *next, const struct offer *offer)
{
	struct round_plan plan = { .sort = RIVAL_ENDING };
	const struct kept *input;

	while ((input = loose_ends_take())) {
		const unsigned int cost = kept_open(input, &candidate);

		plan.victim = add_rival(program_add_ending, offer->rng);
		if (start_round(next, cost, plan, offer->rng))
			return true;
	}
	return false;
}
