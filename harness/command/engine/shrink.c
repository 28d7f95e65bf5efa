// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* cqfuzz shrink: what is shrunk, and where the result goes. */
#include <sys/stat.h>

#include "command/engine/build.h"
#include "command/engine/commands.h"
#include "command/engine/save.h"
#include "command/engine/session.h"
#include "command/engine/shrink_to.h"
#include "sim/strategy.h"

/* --out may replace an empty file or an earlier shrink of this same finding. */
static enum save_mode mode_for(const char *path, const struct input *input,
			       const char *signature)
{
	struct program_header header;
	struct program_error error;
	struct stat status;
	size_t size;
	char *text;

	if (stat(path, &status) || !S_ISREG(status.st_mode) ||
	    input_is_at(input, path))
		return SAVE_KEEP_OTHERS;
	text = program_file_read(path, &size, &error);
	if (!text)
		return SAVE_KEEP_OTHERS;
	program_header_parse(text, size, &header);
	free(text);
	return !size || !strcmp(header.finding, signature) ? SAVE_REPLACE :
							     SAVE_KEEP_OTHERS;
}

static bool save_result(char name[PATH_MAX], const struct report *report,
			const struct input *input, const char *out)
{
	enum save_mode mode = SAVE_KEEP_OTHERS;
	struct program_header header;

	build_header(&header, report);
	if (out) {
		snprintf(name, PATH_MAX, "%s", out);
		mode = mode_for(out, input, header.finding);
	} else if (!save_name(name, input->path, NULL, "min")) {
		return false;
	}
	if (!save_program(name, mode, report->program, &header))
		return false;
	if (out && strcmp(name, out))
		input_note(input, "%s holds something else, and was left alone",
			   out);
	return true;
}

static json_t *size_json(const struct program *program)
{
	return json_pack("{si si si si}", "tasks", program->nr_tasks,
			 "operations", program->nr_ops, "faults",
			 program->nr_faults, "switches",
			 program->schedule.nr_switches);
}

static void print_summary(const struct report *report,
			  const struct program *before)
{
	const struct program *after = report->program;

	fprintf(session_text(),
		"%s: %s\n  tasks %u -> %u, operations %u -> %u, faults %u -> %u, ",
		report->path, report->finding->signature, before->nr_tasks,
		after->nr_tasks, before->nr_ops, after->nr_ops,
		before->nr_faults, after->nr_faults);
	if (schedule_is_seeded(&after->schedule))
		fputs("still a seed", session_text());
	else
		fprintf(session_text(), "switches %u",
			after->schedule.nr_switches);
	fprintf(session_text(), " (%.1f s)\n", session_seconds());

	session_add_finding(report);
	json_object_set_new(session_json(), "before", size_json(before));
	json_object_set_new(session_json(), "after", size_json(after));
}

static enum exit_code shrink_file(const struct input *input,
				  const struct options *options)
{
	static struct program shrunk;
	struct run_result result;
	struct report report;
	char name[PATH_MAX];

	session_replay(&input->program, (struct run_options){ 0 },
		       input->source.header.finding, &result);
	report = input_report(input, &result);
	if (!report.finding) {
		build_note_differences(input);
		fprintf(stderr, "%s: no finding, so nothing to shrink\n",
			input->path);
		return EXIT_CLEAN;
	}

	program_copy(&shrunk, &input->program);
	report.program = &shrunk;
	report.finding = shrink_to(&shrunk, KEEP_NO_OPTION, report.finding,
				   (struct run_options){ 0 }, &result);
	if (!report.finding) {
		fprintf(stderr,
			"%s: the finding does not repeat, which is a bug in cqfuzz\n",
			input->path);
		return EXIT_USAGE;
	}
	if (!save_result(name, &report, input, options->out))
		return EXIT_USAGE;

	report.path = name;
	print_summary(&report, &input->program);
	return finding_verdict(report.finding);
}

enum exit_code command_shrink(const struct options *options)
{
	return input_each(options, shrink_file);
}
