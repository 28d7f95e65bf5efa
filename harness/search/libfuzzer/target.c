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
#include "sim/sim.h"
#include "base/exit_code.h"
#include "base/files.h"
#include "base/text.h"
#include "search/libfuzzer/costs.h"
#include "search/libfuzzer/crash.h"
#include "search/libfuzzer/distil.h"
#include "search/libfuzzer/edges.h"
#include "search/libfuzzer/pioneers.h"
#include "search/libfuzzer/rare_programs.h"
#include "search/libfuzzer/rival.h"
#include "search/libfuzzer/input.h"
#include "search/worker_log.h"
#include "search/libfuzzer/interleavings.h"
#include "search/libfuzzer/limits.h"
#include "search/libfuzzer/shutdowns.h"
#include "search/libfuzzer/steer.h"
#include "search/libfuzzer/supervised.h"
#include "search/libfuzzer/tuning.h"
#include "search/libfuzzer/untried_faults.h"

#ifdef CQFUZZ_TSAN
#define WATCHES_FOR_RACES true
#else
#define WATCHES_FOR_RACES false
#endif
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

/* Unlike the steps of a result, these leave out a boot that was restored. */
static unsigned int steps_taken;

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

static void on_point(enum sim_point point, const volatile void *object,
		     uintptr_t site)
{
	const struct step_place *place;

	steps_taken++;
	if (!options.without_stacks)
		step_log_note(point, object, site);
	place = place_of_step(point, object, site);
	/* Most steps of a short program are those of a teardown that nobody disturbs. */
	if (!((place->others | actor_bit(place->at.in.actor)) &
	      ~(actor_bit(ACTOR_INIT) | actor_bit(ACTOR_RCU))))
		return;
	steer_note(place);
	rival_note(place);
	if (notes_interleavings)
		interleavings_note(place);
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
	options.on_point = on_point;
	options.is_known = may_pass;
	if (tuning.skips)
		options.may_skip_shutdown = shutdowns_may_skip;
	supervised = supervised_attach();
	if (supervised && getenv(FOCUS_VARIABLE))
		steer_start(getenv(FOCUS_VARIABLE));
	else
		may_omit_stacks = !sim_has_real_threads && !WATCHES_FOR_RACES;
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
	steps_taken = 0;
	places_begin_run();
	interleavings_begin_run();
	shutdowns_begin_run(in_full);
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
static void run_input(const struct program *program, struct run_result *result)
{
	static uint64_t steps_in_all, steps_with_findings;

	options.without_stacks = may_omit_stacks &&
				 steps_with_findings <=
					 steps_in_all / STACKS_COST_ONE_IN;
	interleavings_begin_input(input_is_directed());
	run_once(program, input_needs_shutdown(), result);
	if (result->nr_findings && options.without_stacks) {
		options.without_stacks = false;
		edges_forget();
		run_once(program, true, result);
	}
	steps_in_all += steps_taken;
	steps_with_findings += result->nr_findings ? steps_taken : 0;
}

static bool ended_at_finding(const struct run_result *result)
{
	return result->nr_findings &&
	       !result->findings[result->nr_findings - 1].is_survivable;
}

static bool runs_clean(const struct program *program)
{
	struct run_result result;

	run_input(program, &result);
	return !run_new_finding(&result) && !ended_at_finding(&result);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static unsigned long runs;
	const struct program *program;
	double seconds = 0;
	struct run_result result;

	if (supervised)
		supervised_begin_run(data, size, input_nr_mutated());
	else
		seconds = seconds_searched();
	runs++;
	program = input_program(data, size);
	/* A folder of seeds may hold the programs of other targets too. */
	if (!input_nr_mutated() && subsystem_lacked_by_program(program))
		return INPUT_REJECTED;
	if (distil_into) {
		distil(program, distil_into, runs_clean);
		return INPUT_REJECTED;
	}
	/*
	 * libFuzzer must see the interleavings of the corpus as it loads it, or each
	 * resumed search would find them new, and save them all over again.
	 */
	notes_interleavings = tuning.interleavings && !rival_is_probing() &&
			      (!input_nr_mutated() ||
			       input_nr_mutated() > WARM_UP_RUNS);
	options.without_visits = rival_is_probing();
	run_input(program, &result);
	costs_note_run(steps_taken);
	stall_end_run(program);
	rival_end_run(&result);

	for (unsigned int i = 0; i < result.nr_findings; i++) {
		const struct finding *finding = &result.findings[i];
		const char *reason = finding->known ? reasons[i] : NULL;

		/* A replay always shuts down, and would then have another hash. */
		if (supervised)
			supervised_report(finding, reason, program,
					  shutdowns_last_was_skipped() ?
						  0 :
						  result.trace_hash);
		else if (!reason)
			crash_with(finding, runs, seconds);
	}
	/* What a corpus holds already stays in it. */
	if (input_nr_mutated() && !limits_afford(result.steps))
		return INPUT_REJECTED;
	/*
	 * Mutations of such an input would mostly end early at the same place.
	 */
	if (ended_at_finding(&result))
		return INPUT_REJECTED;
	steer_end_run(program);
	if (tuning.faults)
		untried_faults_note(program, &result);
	if (interleavings_rarest() && costs_allow_last_run())
		rare_programs_add(program, interleavings_rarest());
	if (edges_prepare(size, supervised))
		pioneers_add(data, size, steps_taken);
	return INPUT_MAY_JOIN_CORPUS;
}
