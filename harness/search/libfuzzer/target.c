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
#include "base/exit_code.h"
#include "base/files.h"
#include "base/text.h"
#include "search/libfuzzer/crash.h"
#include "search/libfuzzer/rare_programs.h"
#include "search/libfuzzer/input.h"
#include "search/worker_log.h"
#include "search/libfuzzer/interleavings.h"
#include "search/libfuzzer/limits.h"
#include "search/libfuzzer/steer.h"
#include "search/libfuzzer/supervised.h"
#include "search/libfuzzer/tuning.h"
#include "search/libfuzzer/untried_faults.h"

enum {
	INPUT_MAY_JOIN_CORPUS = 0,
	INPUT_REJECTED = -1
};

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static struct known_list *known;
static struct run_options options;
static bool supervised, notes_interleavings;

/* The known list gave these reasons when each finding of this run was made. */
static const char *reasons[RUN_MAX_FINDINGS];

static bool may_pass(const struct finding *finding,
		     const struct program *program,
		     const struct run_result *so_far)
{
	const char *reason = known_reason(known, finding, program,
					  so_far->faults_struck);

	if (so_far->nr_findings < RUN_MAX_FINDINGS)
		reasons[so_far->nr_findings] = reason;
	return reason ||
	       (supervised && supervised_has_reported(finding->signature));
}

static void on_point(enum sim_point point, const volatile void *object,
		     uintptr_t site)
{
	step_log_note(point, object, site);
	steer_note(point, site);
	if (notes_interleavings)
		interleavings_note(point, object, site);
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
	options.on_point = on_point;
	options.is_known = may_pass;
	supervised = supervised_attach();
	if (supervised && getenv(FOCUS_VARIABLE))
		steer_start(getenv(FOCUS_VARIABLE));
	return 0;
}

static double seconds_searched(void)
{
	static double began;

	if (began == 0)
		began = monotonic_seconds();
	return monotonic_seconds() - began;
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
	/*
	 * libFuzzer must see the interleavings of the corpus as it loads it, or each
	 * resumed search would find them new, and save them all over again.
	 */
	notes_interleavings = tuning.interleavings &&
			      (!input_nr_mutated() ||
			       input_nr_mutated() > WARM_UP_RUNS);
	interleavings_begin_run(input_is_directed());
	stall_begin_run();
	step_log_begin_run();
	steer_begin_run();
	run_program(program, &options, &result);
	stall_end_run(program);

	for (unsigned int i = 0; i < result.nr_findings; i++) {
		const struct finding *finding = &result.findings[i];
		const char *reason = finding->known ? reasons[i] : NULL;

		if (supervised)
			supervised_report(finding, reason, program,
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
	if (result.nr_findings &&
	    finding_ends_run(&result.findings[result.nr_findings - 1]))
		return INPUT_REJECTED;
	steer_end_run(program);
	if (tuning.faults)
		untried_faults_note(program, &result);
	if (interleavings_rarest())
		rare_programs_add(program, interleavings_rarest());
	return INPUT_MAY_JOIN_CORPUS;
}
