// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "search/libfuzzer/sources.h"

#include "program/edit.h"
#include "program/mutate.h"
#include "program/parse.h"
#include "program/target.h"
#include "search/libfuzzer/costs.h"
#include "search/libfuzzer/focus.h"
#include "search/libfuzzer/interleavings.h"
#include "search/libfuzzer/limits.h"
#include "search/libfuzzer/novelty.h"
#include "search/libfuzzer/pioneers.h"
#include "search/libfuzzer/rare_programs.h"
#include "search/libfuzzer/rival.h"
#include "search/libfuzzer/rival_sources.h"
#include "search/libfuzzer/stall.h"
#include "search/libfuzzer/steer.h"
#include "search/libfuzzer/tuning.h"
#include "search/libfuzzer/untried_faults.h"

/* A directed input adds a switch to its base, or else makes one edit or undoes a switch. */
#define EDIT_ONE_IN 3
#define UNDO_ONE_IN 5
#define FOLLOWER_ONE_IN 4
/* The other inputs are left to chance, since novelty.h does not see all that matters. */
#define NOVEL_MUTATION_ONE_IN 2
/* Few seeds destroy or dump their objects, so the rivals that do are surveyed too. */
#define SURVEY_ROUND_ONE_IN 4
/* Rivals are borrowed from what is surveyed, and would otherwise grow ever longer. */
#define MAX_SURVEYED_OPS 24

static struct kept_list put_off;
static struct program candidate, directed_base;

void sources_parse(struct program *program, const uint8_t *data, size_t size)
{
	static const struct target *target;

	if (!target)
		target = vocabulary_target(fuzz_target_name);
	program_parse_lenient((const char *)data, size, program, NULL);
	/* In a review, one process searches the programs of several targets. */
	if (!focus_has_target(program->target))
		program->target = target;
	/* libFuzzer begins with an empty input, which would bring in the default provider. */
	if (size <= 1)
		target_fix_options(program, &(struct rng){ 0 });
}

void sources_put_off(const struct program *program)
{
	kept_add(&put_off, program, 0);
}

unsigned int sources_take_base(struct program *program,
			       const struct offer *offer)
{
	const struct kept *input =
		rng_one_in(offer->rng, FOLLOWER_ONE_IN) ?
			pioneers_pick_follower(rng_next(offer->rng)) :
			pioneers_pick(rng_next(offer->rng));

	if (input)
		return kept_open(input, program);
	sources_parse(program, offer->data, offer->size);
	return 0;
}

static void mutate_to_most_novel(struct program *program, struct rng *rng)
{
	static struct program base;
	unsigned int most = 0;

	program_copy(&base, program);
	for (unsigned int i = 0; i < (costs_nr_candidates() + 1) / 2; i++) {
		unsigned int novelty;

		program_copy(&candidate, &base);
		program_mutate(&candidate, rng_next(rng));
		novelty = novelty_of_sequences(&candidate, NOVELTY_RATE);
		if (novelty < most)
			continue;
		most = novelty;
		program_copy(program, &candidate);
	}
}

static bool mutate(struct input *next, const struct offer *offer)
{
	struct program *program = &next->program;

	if (steer_pick(program, rng_next(offer->rng)))
		return true;
	if (offer->has_just_run && next->terms.source == SOURCE_MUTATION &&
	    costs_allow_last_run())
		next->terms.base_cost = costs_of_last_run();
	else if (offer->has_just_run)
		next->terms.base_cost = sources_take_base(program, offer);
	else
		sources_parse(program, offer->data, offer->size);
	if (tuning.novelty && rng_one_in(offer->rng, NOVEL_MUTATION_ONE_IN))
		mutate_to_most_novel(program, offer->rng);
	else
		program_mutate(program, rng_next(offer->rng));
	novelty_of_sequences(program, NOVELTY_COUNT);
	return true;
}

static bool try_fault(struct input *next, const struct offer *offer)
{
	const struct untried_fault *untried =
		untried_faults_take(rng_next(offer->rng));
	struct program *program = &next->program;

	if (!untried)
		return false;
	next->terms.base_cost = kept_open(&untried->input, program);
	program->faults[program->nr_faults++] = untried->fault;
	next->terms.is_owed = next->terms.needs_shutdown = untried->is_first;
	return true;
}

/* Takes whether a switch was just added to @next, and returns that. */
static bool note_switch(struct input *next, bool added)
{
	const struct schedule *schedule = &next->program.schedule;

	next->terms.needs_shutdown =
		added &&
		schedule->switches[schedule->nr_switches - 1].in.actor ==
			ACTOR_INIT;
	return added;
}

static bool aim(struct input *next, const struct offer *offer)
{
	const uint16_t *feature;

	if (!tuning.aim || offer->nr_before < WARM_UP_RUNS)
		return false;
	if (note_switch(next, stall_take(&next->program, rng_next(offer->rng))))
		return true;
	feature = rare_programs_pick(&next->program, rng_next(offer->rng));
	if (!feature)
		return false;
	program_copy(&directed_base, &next->program);
	interleavings_keep_next_run(feature);
	next->terms.is_directed = true;
	return true;
}

/* The next step may need one more task, or need an operation in a task of its own. */
static void edit_base(struct program *program, struct rng *rng)
{
	if (rng_one_in(rng, 2) || !program_hive_off(program, rng_next(rng)))
		program_edit(program, rng_next(rng));
}

static void aim_again(struct input *next, const struct offer *offer)
{
	struct schedule *schedule = &next->program.schedule;

	program_copy(&next->program, &directed_base);
	if (schedule->nr_switches && rng_one_in(offer->rng, UNDO_ONE_IN))
		schedule_remove(schedule,
				rng_below(offer->rng, schedule->nr_switches),
				1);
	else if (rng_one_in(offer->rng, EDIT_ONE_IN) ||
		 !note_switch(next, interleavings_direct(&next->program,
							 rng_next(offer->rng))))
		edit_base(&next->program, offer->rng);
}

static bool take_slow(struct input *next, const struct offer *offer)
{
	static unsigned int nr_taken;

	if (nr_taken < put_off.count) {
		kept_open(&put_off.items[nr_taken++], &next->program);
		next->terms.needs_shutdown = true;
		return true;
	}
	/* Most bugs show in the first few thousand runs, which should stay fast. */
	if (offer->nr_before < WARM_UP_RUNS / 2)
		return false;
	sources_take_base(&candidate, offer);
	if (!limits_raise(&candidate, rng_next(offer->rng)))
		return false;
	program_copy(&next->program, &candidate);
	return true;
}

void sources_make_input(struct input *next, const struct offer *offer)
{
	/* One that returns false has left @next as it was. */
	static bool (*const sources[NR_SOURCES])(struct input *next,
						 const struct offer *offer) = {
		[SOURCE_FAULTS] = try_fault,
		[SOURCE_RIVALS] = source_nearby_rival,
		[SOURCE_CONFLICTS] = source_borrowed_rival,
		[SOURCE_ENDINGS] = source_ending,
		[SOURCE_MUTATION] = mutate,
		[SOURCE_AIM] = aim,
		[SOURCE_SLOW] = take_slow,
	};
	/* A crossover may come between two inputs of a round. */
	static struct terms of_round;
	const struct terms last = next->terms;
	enum source source;

	if (rival_go_on(&next->program, rng_next(offer->rng))) {
		next->terms = of_round;
		return;
	}
	if (last.is_directed && offer->has_just_run && costs_allow_last_run()) {
		aim_again(next, offer);
		return;
	}
	next->terms = (struct terms){ .source = last.source };
	for (unsigned int idle = 0;; idle |= 1U << source) {
		source = shares_next(idle);
		if (sources[source](next, offer))
			break;
	}
	next->terms.source = source;
	of_round = next->terms;
	next->terms.is_survey |= next->program.nr_ops <= MAX_SURVEYED_OPS &&
				 tuning.conflicts && rival_is_at_base() &&
				 rng_one_in(offer->rng, SURVEY_ROUND_ONE_IN);
}
