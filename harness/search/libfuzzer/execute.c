// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "search/libfuzzer/execute.h"

#include "search/libfuzzer/conflicts.h"
#include "search/libfuzzer/costs.h"
#include "search/libfuzzer/edges.h"
#include "search/libfuzzer/input.h"
#include "search/libfuzzer/interleavings.h"
#include "search/libfuzzer/loose_ends.h"
#include "search/libfuzzer/rival.h"
#include "search/libfuzzer/stall.h"
#include "search/libfuzzer/steer.h"
#include "search/libfuzzer/tuning.h"
#include "search/shutdowns.h"
#include "search/step_log.h"
#include "sim/control.h"

/* A shutdown has few races, since it comes after all the tasks. */
#define SHUTDOWN_PERCENT (WATCHES_FOR_RACES ? 5 : 15)
/*
 * A livelock shows well before the larger of these, and the heaviest programs would soon
 * fill the heap. With a known race in each packet, ThreadSanitizer would take many seconds.
 */
#define MAX_SLOW_STEPS (WATCHES_FOR_RACES ? 300000 : 3000000)
/* Keeping stacks costs about this fraction of a run. */
#define STACKS_COST_ONE_IN 6

static struct execute_settings settings;
static struct run_options options;
static bool notes_interleavings;

/* These are the terms of the input that is running. */
static const struct terms *terms;
/* Its run may take up to MAX_SLOW_STEPS, at the cost of SOURCE_SLOW. */
static bool is_slow;

static bool is_known(const struct finding *finding,
		     const struct program *program,
		     const struct run_result *so_far)
{
	return !options.without_stacks &&
	       settings.is_known(finding, program, so_far);
}

static void note_step(enum sim_point point, const volatile void *object,
		      uintptr_t site)
{
	const struct step_place *place;

	if (!options.without_stacks)
		step_log_note(point, object, site);
	place = place_of_step(point, object, site);
	/* Most steps of a short program are those of a teardown that nobody disturbs. */
	if (!((place->others | actor_bit(place->at.in.actor)) &
	      ~(actor_bit(ACTOR_INIT) | actor_bit(ACTOR_RCU))))
		return;
	if (tuning.rivals)
		loose_ends_note(site);
	steer_note(place);
	rival_note(place);
	if (terms->is_survey)
		footprint_note_step(place);
	if (notes_interleavings)
		interleavings_note(place);
}

static void note_plain_access(uintptr_t address, enum access_type type,
			      uintptr_t pc)
{
	if (terms->is_survey)
		footprint_note_access(address, type, pc);
	rival_note_access(address);
}

/* Most runs are a rival's probes, and those need no more than this. */
static void note_probe_step(enum sim_point point, const volatile void *object,
			    uintptr_t site)
{
	rival_note_site(site);
}

static void note_plain_step(enum sim_point point, const volatile void *object,
			    uintptr_t site)
{
	loose_ends_note(site);
}

static unsigned int more_steps(void)
{
	if (is_slow || terms->is_seed || !shares_is_due(SOURCE_SLOW))
		return 0;
	is_slow = true;
	return MAX_SLOW_STEPS;
}

void execute_configure(const struct execute_settings *wanted)
{
	settings = *wanted;
	/* A race, or anything on real threads, may not show again in a second run. */
	settings.needs_stacks |= sim_has_real_threads || WATCHES_FOR_RACES;
	options.more_steps = more_steps;
	options.is_known = is_known;
	if (tuning.skips)
		options.may_skip_shutdown = shutdowns_may_skip;
}

static void run_once(const struct program *program, bool in_full,
		     struct run_result *result)
{
	if (options.without_stacks && rival_is_probing())
		options.on_point = note_probe_step;
	else if (!options.without_stacks || notes_interleavings ||
		 rival_is_at_base())
		options.on_point = note_step;
	else
		options.on_point = tuning.rivals ? note_plain_step : NULL;
	is_slow = terms->source == SOURCE_SLOW;
	places_begin_run();
	if (terms->is_survey)
		footprint_begin_run(program);
	interleavings_begin_run();
	shutdowns_begin_run(in_full ? 100 : SHUTDOWN_PERCENT);
	loose_ends_begin_run();
	stall_begin_run();
	step_log_begin_run();
	steer_begin_run();
	rival_begin_run();
	/* A real thread would call it without the big lock. */
	access_watcher = (terms->is_survey || rival_is_aiming()) &&
					 !sim_has_real_threads ?
				 note_plain_access :
				 NULL;
	run_program(program, &options, result);
	shutdowns_end_run(result);
}

/*
 * Only a finding needs stacks, and a second run gives the same finding. So runs
 * go without them, for as long as that is cheaper than the second runs are.
 */
static void run_with_stacks_if_needed(const struct program *program,
				      bool in_full, struct run_result *result)
{
	static uint64_t steps_with_findings;
	uint64_t before = sim_steps_in_all();

	options.without_stacks = !settings.needs_stacks && !terms->is_survey &&
				 steps_with_findings <=
					 before / STACKS_COST_ONE_IN;
	run_once(program, in_full, result);
	if (result->nr_findings && options.without_stacks) {
		options.without_stacks = false;
		before = sim_steps_in_all();
		edges_forget();
		run_once(program, true, result);
	}
	if (result->nr_findings)
		steps_with_findings += sim_steps_in_all() - before;
}

void execute_in_full(const struct program *program, struct run_result *result)
{
	static const struct terms as_seed = { .is_seed = true };

	terms = &as_seed;
	run_with_stacks_if_needed(program, true, result);
}

static unsigned int step_limit(void)
{
	if (terms->is_seed)
		return settings.may_put_seeds_off ? costs_limit(0) : 0;
	if (!tuning.skips)
		return 0;
	return terms->source == SOURCE_SLOW ? MAX_SLOW_STEPS :
					      costs_limit(terms->base_cost);
}

static void charge(uint64_t steps)
{
	const uint64_t excess = is_slow && steps > options.step_limit ?
					steps - options.step_limit :
					0;

	shares_charge(SOURCE_SLOW, excess);
	shares_charge(terms->source, STEPS_TO_START + steps - excess);
}

bool execute_input(const struct input *input, struct run_result *result)
{
	/* Boots and shutdowns are slow here, and the other sanitizer has the same seeds. */
	const bool hurries_seeds = WATCHES_FOR_RACES &&
				   settings.may_put_seeds_off;
	const struct program *program = &input->program;
	const uint64_t before = sim_steps_in_all();

	terms = &input->terms;
	if (terms->is_seed && hurries_seeds &&
	    program_has_boot_fault(program)) {
		sources_put_off(program);
		return false;
	}
	notes_interleavings = tuning.aim && !rival_is_probing() &&
			      input_nr_mutated() > WARM_UP_RUNS;
	options.without_visits = rival_is_probing();
	options.step_limit = step_limit();
	interleavings_begin_input(terms->is_directed);
	run_with_stacks_if_needed(program,
				  terms->is_seed ? !hurries_seeds :
						   terms->needs_shutdown,
				  result);
	if (!terms->is_seed)
		charge(sim_steps_in_all() - before);
	costs_note_run(program, result);
	if (terms->is_survey && result->came_to_rest)
		conflicts_learn(program, costs_of_last_run(),
				footprint_of_run());
	stall_end_run(program);
	rival_end_run(result);
	if (result->was_cut_short && !is_slow &&
	    (terms->is_owed || edges_have_news()))
		sources_put_off(program);
	return true;
}
