// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "command/engine/input.h"

#include <fnmatch.h>
#include <stdarg.h>
#include <sys/stat.h>
#include <unistd.h>

#include "command/engine/commands.h"
#include "command/engine/build.h"
#include "command/engine/session.h"
#include "command/engine/subsystems.h"

void input_note(const struct input *input, const char *fmt, ...)
{
	char note[512];
	va_list args;

	va_start(args, fmt);
	vsnprintf(note, sizeof(note), fmt, args);
	va_end(args);

	/* Keeps the note beside its verdict when both streams go to one log. */
	fflush(stdout);
	fprintf(stderr, "%s: note: %s\n", input->path, note);
	session_append("notes",
		       json_pack("{so so}", "file", json_text(input->path),
				 "text", json_text(note)));
}

static void complain(const char *path, const struct program_error *error)
{
	fflush(stdout);
	program_error_print(stderr, path, error);
	session_append("errors",
		       json_pack("{so si so}", "file", json_text(path), "line",
				 error->line, "message",
				 json_text(error->message)));
}

static bool parse(struct input *input, size_t size, bool lenient)
{
	struct program_error error;
	unsigned int dropped;

	if (lenient) {
		dropped = program_parse_lenient(
			input->text, size, &input->program, &input->source);
		if (dropped)
			input_note(input,
				   "dropped %u line%s that did not parse",
				   dropped, plural(dropped));
		return true;
	}
	if (program_parse(input->text, size, &input->program, &input->source,
			  &error))
		return true;

	/* A module's operations are unknown without it. */
	program_header_parse(input->text, size, &input->source.header);
	build_note_differences(input);
	complain(input->path, &error);
	if (fnmatch("*.prog", input->path, 0))
		fputs("If a fuzzer cut this file, --lenient reads it as the fuzz targets do.\n",
		      stderr);
	return false;
}

/* By the names that libFuzzer and ClusterFuzz give their test cases. */
static bool is_from_a_fuzzer(const char *path)
{
	static const char *const names[] = {
		"clusterfuzz-testcase*", "minimized-from-*",
		"crash-????????????????????????????????????????"
	};

	for (size_t i = 0; i < COUNT_OF(names); i++)
		if (!fnmatch(names[i], basename(path), 0))
			return true;
	return false;
}

/* Without its provider a program would do nothing, and seem to be clean. */
static bool can_run(const struct input *input)
{
	const char *lacking = subsystem_lacked_by_program(&input->program);
	struct program_error error;

	if (!lacking)
		return true;
	program_error_set(&error, 0, "this program needs " LACKING_SUBSYSTEM,
			  lacking);
	complain(input->path, &error);
	return false;
}

struct input *input_load(const char *path, const struct options *options)
{
	struct input *input = allocate(1, sizeof(*input));
	struct program_error error;
	size_t size;

	input->path = path;
	input->text = program_file_read(path, &size, &error);
	if (!input->text)
		complain(path, &error);
	else if (parse(input, size,
		       options->lenient || is_from_a_fuzzer(path)) &&
		 can_run(input))
		return input;
	input_free(input);
	return NULL;
}

void input_free(struct input *input)
{
	free(input->text);
	free(input);
}

enum exit_code
input_each(const struct options *options,
	   enum exit_code (*handle)(const struct input *input,
				    const struct options *options))
{
	enum exit_code code = EXIT_CLEAN;

	for (unsigned int i = 0; i < options->nr_operands; i++) {
		struct input *input = input_load(options->operands[i], options);

		if (!input) {
			code = EXIT_USAGE;
			continue;
		}
		session_expect(input->source.header.finding);
		code = worse_exit(code, handle(input, options));
		input_free(input);
	}
	return code;
}

/* The worse verdict comes first, and then the signature that the header names. */
static const struct finding *main_finding(const struct input *input,
					  const struct run_result *result)
{
	const enum exit_code verdict = run_verdict(result);
	const struct finding *chosen = NULL;

	for (unsigned int i = 0; i < result->nr_findings; i++) {
		const struct finding *finding = &result->findings[i];

		if (finding_verdict(finding) == verdict &&
		    (!chosen || !strcasecmp(finding->signature,
					    input->source.header.finding)))
			chosen = finding;
	}
	return chosen;
}

struct report input_report(const struct input *input,
			   const struct run_result *result)
{
	return (struct report){
		.path = input->path,
		.program = &input->program,
		.source = &input->source,
		.result = result,
		.finding = main_finding(input, result),
	};
}

bool input_is_at(const struct input *input, const char *path)
{
	struct stat original, other;

	if (strcmp(input->path, "-") ? stat(input->path, &original) :
				       fstat(STDIN_FILENO, &original))
		return false;
	return !stat(path, &other) && original.st_dev == other.st_dev &&
	       original.st_ino == other.st_ino;
}
