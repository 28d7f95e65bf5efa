// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* libFuzzer calls these entry points to set a target up and to run an input. */
#include <err.h>
#include <libgen.h>
#include <stdlib.h>

#include "program/build_info.h"
#include "check/source_text.h"
#include "search/focus_file.h"
#include "search/known.h"
#include "search/step_log.h"
#include "search/subsystems.h"
#include "search/libfuzzer/stall.h"
#include "sim/control.h"
#include "base/exit_code.h"
#include "base/files.h"
#include "base/text.h"
#include "search/libfuzzer/costs.h"
#include "search/libfuzzer/crash.h"
#include "search/libfuzzer/distil.h"
#include "search/libfuzzer/edges.h"
#include "search/libfuzzer/loose_ends.h"
#include "search/libfuzzer/pioneers.h"
#include "search/libfuzzer/rare_programs.h"
#include "search/libfuzzer/rival.h"
#include "search/libfuzzer/input.h"
#include "search/worker_log.h"
#include "search/libfuzzer/interleavings.h"
#include "search/libfuzzer/limits.h"
#include "search/shutdowns.h"
#include "search/libfuzzer/steer.h"
#include "search/libfuzzer/supervised.h"
#include "search/libfuzzer/tuning.h"
#include "search/libfuzzer/untried_faults.h"

#ifdef CQFUZZ_TSAN
#define WATCHES_FOR_RACES true
/* A shutdown has few races, since it comes after all the tasks. */
#define SHUTDOWN_PERCENT 5
#else
#define WATCHES_FOR_RACES false
#define SHUTDOWN_PERCENT 15
#endif
/* A livelock shows well before this, and the heap fills up soon after. */
#define MAX_SLOW_STEPS 3000000
/* Keeping stacks costs about this fraction of a run. */
#define STACKS_COST_ONE_IN 6

enum {
	INPUT_MAY_JOIN_CORPUS = 0,
	INPUT_REJECTED = -1
};

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static struct known_list *known;
static struct run_options options;
static const char *distil_into;
static bool supervised, notes_interleavings;
/* Steering reads stacks, and a race may not show again in a second run. */
static bool may_omit_stacks;

/* Seeds may be put off like any other slow input, except in a review. */
static bool may_put_seeds_off;
/* This run may take up to MAX_SLOW_STEPS, at the cost of SOURCE_SLOW. */
static bool is_slow;

/* The known list gave these reasons when each finding of this run was made. */
static const char *reasons[RUN_MAX_FINDINGS];

static bool may_pass(const struct finding *finding,
		     const struct program *program,
		     const struct run_result *so_far)
{
	const char *reason;

	if (options.without_stacks)
		return false;
	reason = known_reason(known, finding, program, so_far->faults_struck);
	if (so_far->nr_findings < RUN_MAX_FINDINGS)
		reasons[so_far->nr_findings] = reason;
	return reason ||
	       (supervised && supervised_has_reported(finding->signature));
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
	loose_ends_note(site);
	steer_note(place);
	rival_note(place);
	if (notes_interleavings)
		interleavings_note(place);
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
	if (is_slow || !input_nr_mutated() || !shares_is_due(SOURCE_SLOW))
		return 0;
	is_slow = true;
	return MAX_SLOW_STEPS;
}

/*
 * Finds the sources, and returns the known list or NULL. A target that runs alone
 * lies in "obj", next to the sources of its build. OSS-Fuzz sets no variables and
 * keeps only one folder, so there both lie beside the target.
 */
static const char *find_sources_and_list(void)
{
	const char *list = getenv(KNOWN_LIST_VARIABLE);
	char *self = realpath("/proc/self/exe", NULL);

	if (getenv(BUILD_INFO_ROOT) || !self) {
		source_set_root(build_info_root());
	} else if (exists(format("%s.known", self))) {
		list = list ?: format("%s.known", self);
		source_set_root(dirname(self));
	} else {
		source_set_root(dirname(dirname(self)));
	}
	return list;
}

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
	const char *path = find_sources_and_list();
	struct program_error error;

	if (!vocabulary_target(fuzz_target_name))
		errx(EXIT_USAGE, "fuzzers/%s.c does not define the target %s",
		     fuzz_target_name, fuzz_target_name);
	if (path) {
		known = known_load(path, &error);
		if (!known) {
			program_error_print(stderr, path, &error);
			exit(EXIT_USAGE);
		}
	}
	tuning_load();
	distil_into = getenv(DISTIL_VARIABLE);
	options.more_steps = more_steps;
	options.is_known = may_pass;
	if (tuning.skips)
		options.may_skip_shutdown = shutdowns_may_skip;
	supervised = supervised_attach();
	if (supervised && getenv(FOCUS_VARIABLE)) {
		steer_start(getenv(FOCUS_VARIABLE));
		return 0;
	}
	may_omit_stacks = !sim_has_real_threads && !WATCHES_FOR_RACES;
	may_put_seeds_off = supervised && tuning.mutator && tuning.skips;
	return 0;
}

static double seconds_searched(void)
{
	static double began;

	if (began == 0)
		began = monotonic_seconds();
	return monotonic_seconds() - began;
}

static void run_once(const struct program *program, bool in_full,
		     struct run_result *result)
{
	if (!options.without_stacks)
		options.on_point = note_step;
	else if (rival_is_probing())
		options.on_point = note_probe_step;
	else
		options.on_point = notes_interleavings || rival_is_at_base() ?
					   note_step :
					   note_plain_step;
	is_slow = options.step_limit == MAX_SLOW_STEPS;
	places_begin_run();
	interleavings_begin_run();
	shutdowns_begin_run(in_full ? 100 : SHUTDOWN_PERCENT);
	loose_ends_begin_run();
	stall_begin_run();
	step_log_begin_run();
	steer_begin_run();
	rival_begin_run();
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

	options.without_stacks = may_omit_stacks &&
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

static unsigned int step_limit_for(const struct terms *terms)
{
	if (!input_nr_mutated())
		return may_put_seeds_off ? costs_limit(0) : 0;
	if (!tuning.skips)
		return 0;
	return terms->source == SOURCE_SLOW ? MAX_SLOW_STEPS :
					      costs_limit(terms->base_cost);
}

static void run_input(const struct input *input, struct run_result *result)
{
	const struct terms *terms = &input->terms;
	const bool is_seed = !input_nr_mutated();
	const uint64_t before = sim_steps_in_all();
	uint64_t steps, excess;

	options.step_limit = step_limit_for(terms);
	interleavings_begin_input(terms->is_directed);
	run_with_stacks_if_needed(
		&input->program,
		terms->needs_shutdown ||
			(is_seed && !(WATCHES_FOR_RACES && may_put_seeds_off)),
		result);
	if (is_seed)
		return;
	steps = sim_steps_in_all() - before;
	excess = is_slow && steps > options.step_limit ?
			 steps - options.step_limit :
			 0;
	shares_charge(SOURCE_SLOW, excess);
	shares_charge(terms->source, STEPS_TO_START + steps - excess);
}

static bool ended_at_finding(const struct run_result *result)
{
	return result->nr_findings &&
	       !result->findings[result->nr_findings - 1].is_survivable;
}

static bool runs_clean(const struct program *program)
{
	struct run_result result;

	run_with_stacks_if_needed(program, true, &result);
	return !run_new_finding(&result) && !ended_at_finding(&result);
}

static void report_findings(const struct program *program,
			    const struct run_result *result, unsigned long runs,
			    double seconds)
{
	/* A replay always runs to the end, and would then have another hash. */
	const bool is_whole = !shutdowns_last_was_skipped() &&
			      !result->was_cut_short;

	for (unsigned int i = 0; i < result->nr_findings; i++) {
		const struct finding *finding = &result->findings[i];
		const char *reason = finding->known ? reasons[i] : NULL;

		if (supervised)
			supervised_report(finding, reason, program,
					  is_whole ? result->trace_hash : 0);
		else if (!reason)
			crash_with(finding, runs, seconds);
	}
}

static void learn_from(struct kept text, const struct program *program,
		       const struct run_result *result)
{
	enum edge_news news;

	steer_end_run(program);
	loose_ends_end_run(text);
	if (tuning.faults)
		untried_faults_note(text, program, result);
	if (interleavings_rarest() && costs_allow_last_run())
		rare_programs_add(program, interleavings_rarest());
	else if (interleavings_is_like_base() && costs_allow_last_run())
		rare_programs_replace(program);
	news = edges_prepare(text.size, supervised && tuning.mutator);
	if (news == EDGES_NEW)
		pioneers_add(text);
	else if (news == EDGES_VARIED)
		pioneers_add_follower(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static unsigned long runs;
	const bool is_seed = !input_nr_mutated();
	struct kept text = { data, size, 0 };
	const struct program *program;
	const struct input *input;
	struct run_result result;
	double seconds = 0;

	if (supervised)
		supervised_begin_run(data, size, !is_seed);
	else
		seconds = seconds_searched();
	runs++;
	input = input_from(data, size);
	program = &input->program;
	/* A folder of seeds may hold the programs of other targets too. */
	if (is_seed && subsystem_lacked_by_program(program))
		return INPUT_REJECTED;
	if (distil_into) {
		distil(program, distil_into, runs_clean);
		return INPUT_REJECTED;
	}
	/* Such a seed needs a boot of its own, which is slow here. */
	if (is_seed && WATCHES_FOR_RACES && may_put_seeds_off &&
	    program_has_boot_fault(program)) {
		sources_put_off(text);
		return INPUT_REJECTED;
	}
	notes_interleavings = tuning.aim && !rival_is_probing() &&
			      input_nr_mutated() > WARM_UP_RUNS;
	options.without_visits = rival_is_probing();
	run_input(input, &result);
	text.cost = costs_note_run(program, &result);
	stall_end_run(program);
	rival_end_run(&result);
	report_findings(program, &result, runs, seconds);

	if (result.was_cut_short && !is_slow &&
	    (input->terms.is_owed || edges_have_news()))
		sources_put_off(text);
	/* Mutations of such an input would mostly end early at the same place. */
	if (result.was_cut_short || ended_at_finding(&result))
		return INPUT_REJECTED;
	learn_from(text, program, &result);
	return INPUT_MAY_JOIN_CORPUS;
}
