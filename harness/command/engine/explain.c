// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* cqfuzz explain: runs a program with a trace, and tells what happened. */
#include "report/explain.h"

#include "command/engine/build.h"
#include "command/engine/commands.h"
#include "command/engine/session.h"
#include "report/html.h"
#include "sim/strategy.h"

/* A program that has not been shrunk gives a diagram with more in it. */
#define MANY_OPS 16

static bool write_page(const char *path, const struct timeline *timeline,
		       const char *explanation)
{
	char *page = html_page(timeline, explanation);
	struct program_error error;
	bool written;

	written = program_file_replace(path, page, strlen(page), &error);
	if (written)
		fprintf(stderr, "Wrote %s\n", path);
	else
		program_error_print(stderr, path, &error);
	free(page);
	return written;
}

static bool explain_report(const struct report *report,
			   const struct options *options)
{
	struct timeline timeline;
	char *explanation;
	bool done = true;

	timeline_build(&timeline, report);
	members_name(&timeline.names, report->finding);
	explanation = explain_text(&timeline, session_known_reason(report));
	if (options->json) {
		json_object_set_new(session_json(), "explanation",
				    json_text(explanation));
		json_object_set_new(session_json(), "program",
				    report_json_program(report));
	} else {
		fputs(explanation, stdout);
	}
	if (options->html)
		done = write_page(options->html, &timeline, explanation);
	free(explanation);
	timeline_release(&timeline);
	return done;
}

static enum exit_code explain_file(const struct input *input,
				   const struct options *options)
{
	struct run_result result;
	struct report report;

	if (options->html && input_is_at(input, options->html)) {
		fprintf(stderr, "%s: --html would overwrite the program\n",
			input->path);
		return EXIT_USAGE;
	}

	session_replay(&input->program, (struct run_options){ .trace = true },
		       input->source.header.finding, &result);
	report = input_report(input, &result);
	if (!report.finding) {
		build_note_differences(input);
		fprintf(session_text(),
			"%s: no finding, so nothing to explain; `cqfuzz run --trace` shows what ran\n",
			input->path);
		return EXIT_CLEAN;
	}

	session_add_finding(&report);
	if (!explain_report(&report, options))
		return EXIT_USAGE;
	if (input->program.nr_ops > MANY_OPS ||
	    schedule_is_seeded(&input->program.schedule))
		input_note(input, "`cqfuzz shrink` would make this clearer");
	return finding_verdict(report.finding);
}

enum exit_code command_explain(const struct options *options)
{
	return input_each(options, explain_file);
}
