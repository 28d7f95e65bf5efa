// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* libFuzzer calls these entry points to set a target up and to run an input. */
#include <err.h>
#include <stdlib.h>
#include <string.h>

#include "search/known.h"
#include "base/exit_code.h"
#include "search/libfuzzer/crash.h"
#include "search/libfuzzer/rare_programs.h"
#include "search/libfuzzer/input.h"
#include "search/worker_log.h"
#include "search/libfuzzer/interleavings.h"
#include "search/libfuzzer/supervised.h"
#include "search/libfuzzer/tuning.h"

enum {
	INPUT_MAY_JOIN_CORPUS = 0,
	INPUT_REJECTED = -1
};

/* At first every interleaving is new, and keeping them all only slows the search. */
#define WARM_UP_RUNS 10000

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static struct known_list *known;
static struct run_options options;
static bool supervised;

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

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
	const char *path = getenv(KNOWN_LIST_VARIABLE);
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
	options.is_known = may_pass;
	supervised = supervised_attach();
	return 0;
}

static double seconds_searched(void)
{
	static double began;

	if (began == 0)
		began = monotonic_seconds();
	return monotonic_seconds() - began;
}

static bool ends_run(const struct finding *finding)
{
	return strcmp(finding->kind, "data-race") != 0 &&
	       strcmp(finding->kind, "warning") != 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static unsigned long runs;
	const struct program *program;
	double seconds = 0;
	struct run_result result;

	if (supervised)
		supervised_begin_run(data, size);
	else
		seconds = seconds_searched();
	runs++;
	program = input_program(data, size);
	if (tuning.interleavings && runs > WARM_UP_RUNS)
		options.on_point = interleavings_note;
	interleavings_begin_run(input_is_directed());
	run_program(program, &options, &result);

	for (unsigned int i = 0; i < result.nr_findings; i++) {
		const struct finding *finding = &result.findings[i];
		const char *reason = finding->known ? reasons[i] : NULL;

		if (supervised)
			supervised_report(finding, reason, program,
					  result.trace_hash);
		else if (!reason)
			crash_with(finding, runs, seconds);
	}
	/*
	 * Mutations of such an input would mostly end early at the same place.
	 */
	if (result.nr_findings &&
	    ends_run(&result.findings[result.nr_findings - 1]))
		return INPUT_REJECTED;
	if (interleavings_rarest())
		rare_programs_add(program, interleavings_rarest());
	return INPUT_MAY_JOIN_CORPUS;
}
