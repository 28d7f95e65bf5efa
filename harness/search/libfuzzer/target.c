// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* libFuzzer calls these entry points to set a target up and to run an input. */
#include <err.h>
#include <libgen.h>
#include <stdlib.h>

#include "base/exit_code.h"
#include "base/files.h"
#include "base/text.h"
#include "check/source_text.h"
#include "program/build_info.h"
#include "search/focus_file.h"
#include "search/known.h"
#include "search/libfuzzer/costs.h"
#include "search/libfuzzer/crash.h"
#include "search/libfuzzer/distil.h"
#include "search/libfuzzer/edges.h"
#include "search/libfuzzer/execute.h"
#include "search/libfuzzer/input.h"
#include "search/libfuzzer/interleavings.h"
#include "search/libfuzzer/loose_ends.h"
#include "search/libfuzzer/pioneers.h"
#include "search/libfuzzer/rare_programs.h"
#include "search/libfuzzer/steer.h"
#include "search/libfuzzer/supervised.h"
#include "search/libfuzzer/tuning.h"
#include "search/libfuzzer/untried_faults.h"
#include "search/shutdowns.h"
#include "search/subsystems.h"
#include "search/worker_log.h"

enum {
	INPUT_MAY_JOIN_CORPUS = 0,
	INPUT_REJECTED = -1
};

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static struct known_list *known;
static const char *distil_into;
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
	bool is_review;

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
	supervised = supervised_attach();
	is_review = supervised && getenv(FOCUS_VARIABLE);
	if (is_review)
		steer_start(getenv(FOCUS_VARIABLE));
	execute_configure(&(struct execute_settings){
		.is_known = may_pass,
		.needs_stacks = is_review,
		.may_put_seeds_off = supervised && !is_review &&
				     tuning.mutator && tuning.skips,
	});
	return 0;
}

static double seconds_searched(void)
{
	static double began;

	if (began == 0)
		began = monotonic_seconds();
	return monotonic_seconds() - began;
}

static bool ended_at_finding(const struct run_result *result)
{
	return result->nr_findings &&
	       !result->findings[result->nr_findings - 1].is_survivable;
}

static bool runs_clean(const struct program *program)
{
	struct run_result result;

	execute_in_full(program, &result);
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

static void learn_from(const struct program *program, size_t text_size,
		       const struct run_result *result)
{
	enum edge_news news;

	steer_end_run(program);
	if (tuning.rivals)
		loose_ends_end_run(program);
	if (tuning.faults)
		untried_faults_note(program, result);
	if (interleavings_rarest() && costs_allow_last_run())
		rare_programs_add(program, interleavings_rarest());
	else if (interleavings_is_like_base() && costs_allow_last_run())
		rare_programs_replace(program);
	news = edges_prepare(text_size, supervised && tuning.mutator);
	if (news == EDGES_NEW)
		pioneers_add(program);
	else if (news == EDGES_VARIED)
		pioneers_add_follower(program);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static unsigned long runs;
	const struct input *input;
	struct run_result result;
	double seconds = 0;

	if (supervised)
		supervised_begin_run(data, size, input_nr_mutated());
	else
		seconds = seconds_searched();
	runs++;
	input = input_from(data, size);
	/* A folder of seeds may hold the programs of other targets too. */
	if (input->terms.is_seed &&
	    subsystem_lacked_by_program(&input->program))
		return INPUT_REJECTED;
	if (distil_into) {
		distil(&input->program, distil_into, runs_clean);
		return INPUT_REJECTED;
	}
	if (!execute_input(input, &result))
		return INPUT_REJECTED;
	report_findings(&input->program, &result, runs, seconds);
	/* Mutations of such an input would mostly end early at the same place. */
	if (result.was_cut_short || ended_at_finding(&result))
		return INPUT_REJECTED;
	learn_from(&input->program, size, &result);
	return INPUT_MAY_JOIN_CORPUS;
}
