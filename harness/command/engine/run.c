// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* cqfuzz run: replays programs, and says what a pass is worth. */
#include <inttypes.h>

#include "command/engine/build.h"
#include "command/engine/commands.h"
#include "command/engine/gdb.h"
#include "command/engine/search.h"
#include "command/engine/session.h"
#include "report/text.h"

static unsigned int faults_missed(const struct report *report)
{
	return report->program->nr_faults -
	       __builtin_popcount(report->result->faults_struck);
}

/* A finding cuts a run short, so only one that passed can fail to fit. */
static void note_misfit(const struct input *input, const struct report *report)
{
	if (report->result->switches_missed)
		input_note(
			input,
			"the recorded schedule no longer fits: %u of %u switches could not be made",
			report->result->switches_missed,
			input->program.schedule.nr_switches);
	for (unsigned int i = 0; i < input->program.nr_faults; i++)
		if (!report_fault_struck(report, i))
			input_note(input, "line %u, \"%s\", did not strike",
				   input->source.fault_lines[i],
				   report_fault(report, i).text);
}

/* The same code takes other steps only under a cqfuzz with other points. */
static bool has_moved(const struct input *input, const struct report *report)
{
	const uint64_t saved = input->source.header.trace_hash;

	return saved && saved != report->result->trace_hash &&
	       build_is_as_saved(input);
}

static void note_doubts(const struct input *input, const struct report *report,
			const struct options *options)
{
	const char *expected = input->source.header.finding;
	const bool passed = !run_new_finding(report->result);

	if (expected[0] && run_find(report->result, expected))
		return;

	build_note_differences(input);
	/* A fuzzer's corpus is full of faults and switches that never fitted. */
	if (passed && (expected[0] || options->nr_operands == 1))
		note_misfit(input, report);
	if (!expected[0])
		return;
	if (!passed)
		input_note(input, "saved for another finding: %s", expected);
	if (has_moved(input, report))
		input_note(
			input,
			"this run differs from the saved one, on the same version and patches. Unless the code was edited, a new scheduling point in cqfuzz has moved %s, and it is not fixed%s",
			expected,
			options->search ? "" :
					  ": add --search 10 to find it again");
	else if (passed && !options->search)
		input_note(
			input,
			"%s is gone, but one schedule proves little: add --search 10 to try others",
			expected);
}

static void add_run_json(const struct report *report)
{
	const struct run_result *result = report->result;

	if (!json_object_get(session_json(), "trace_hash"))
		json_object_set_new(session_json(), "trace_hash",
				    report_json_hash(result->trace_hash));
	session_append("runs",
		       json_pack("{so ss so si si si}", "file",
				 json_text(report->path), "sanitizer",
				 BUILD_SANITIZER, "trace_hash",
				 report_json_hash(result->trace_hash), "steps",
				 result->steps, "switches_missed",
				 result->switches_missed, "faults_missed",
				 faults_missed(report)));
}

static void print_verdict(struct report report, const struct options *options)
{
	const struct run_result *result = report.result;

	if (options->trace)
		report_print_trace(session_text(), &report);
	if (options->calls)
		report_print_calls(session_text(), &report);

	for (unsigned int i = 0; i < result->nr_findings; i++) {
		report.finding = &result->findings[i];
		if (options->calls)
			session_add_finding(&report);
		else
			session_print_finding(&report);
	}
	if (!options->calls)
		fprintf(session_text(),
			"%s: %s (%s sanitizer, %u steps, trace hash %016" PRIx64
			")\n",
			report.path,
			verdict_word(run_verdict(result),
				     result->nr_findings ? "nothing new" :
							   "clean"),
			BUILD_SANITIZER, result->steps, result->trace_hash);
}

static enum exit_code run_file(const struct input *input,
			       const struct options *options)
{
	struct run_options how = {
		.trace = options->trace || options->calls,
		.break_step = gdb_break_step(options),
	};
	struct run_result result;
	struct report report;
	enum exit_code verdict;

	/* A whole corpus is replayed once; a lone file or a finding, with care. */
	if (options->nr_operands == 1 || input->source.header.finding[0])
		session_replay(&input->program, how,
			       input->source.header.finding, &result);
	else
		session_run(&input->program, how, &result);
	report = input_report(input, &result);
	add_run_json(&report);
	print_verdict(report, options);
	note_doubts(input, &report, options);

	verdict = run_verdict(&result);
	if (!options->search || search_is_done(input, &result))
		return verdict;
	return search_variants(input, options, verdict);
}

enum exit_code command_run(const struct options *options)
{
	if (options->gdb)
		return gdb_start(options);
	return input_each(options,
			  options->evidence ? evidence_of_file : run_file);
}
