// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* cqfuzz run --evidence: what ties a saved finding to others of the same bug. */
#include "report/evidence.h"

#include "command/engine/commands.h"
#include "command/engine/session.h"

/* ThreadSanitizer can forget an access, and so miss a race in any one run. */
#define RACE_ATTEMPTS 64

static bool pass_all(const struct finding *finding,
		     const struct program *program,
		     const struct run_result *so_far)
{
	return true;
}

/* The run goes on past races and warnings, since what follows is evidence too. */
static const struct finding *replay(const struct program *program,
				    const char *signature,
				    struct run_result *result)
{
	const struct run_options how = { .trace = true, .is_known = pass_all };
	int attempts = strstr(signature, "data-race:") ? RACE_ATTEMPTS : 1;

	do
		run_program(program, &how, result);
	while (!run_find(result, signature) && --attempts);
	return run_find(result, signature);
}

/* A finding that needs a fault but no special schedule is in an error path. */
static void add_needed_faults(struct evidence *evidence,
			      const struct program *found,
			      const char *signature)
{
	static struct program program, fewer;
	struct run_result result;

	program_copy(&program, found);
	schedule_init(&program.schedule);
	if (!program.nr_faults || strstr(signature, "data-race:") ||
	    !replay(&program, signature, &result))
		return;
	for (unsigned int i = program.nr_faults; i--;) {
		program_copy(&fewer, &program);
		fewer.faults[i] = fewer.faults[--fewer.nr_faults];
		if (replay(&fewer, signature, &result))
			program_copy(&program, &fewer);
	}
	if (replay(&program, signature, &result))
		evidence_from_faults(evidence, &result);
}

enum exit_code evidence_of_file(const struct input *input,
				const struct options *options)
{
	const char *signature = input->source.header.finding;
	struct evidence evidence;
	struct timeline timeline;
	struct run_result result;
	struct report report = { .path = input->path,
				 .program = &input->program,
				 .source = &input->source,
				 .result = &result };
	json_t *cause;
	size_t i;

	report.finding = replay(&input->program, signature, &result);
	if (!report.finding) {
		input_note(input, "it shows no finding that its header names");
		return EXIT_CLEAN;
	}
	evidence = (struct evidence){ json_array(), json_array() };
	timeline_build(&timeline, &report);
	evidence_from_trace(&evidence, &timeline);
	timeline_release(&timeline);
	add_needed_faults(&evidence, &input->program, signature);

	fprintf(session_text(), "%s: %s\n", input->path, signature);
	json_array_foreach(evidence.causes, i, cause)
		fprintf(session_text(), "  %s\n", json_string_value(cause));
	session_append("evidence",
		       json_pack("{so so so}", "file", json_text(input->path),
				 "causes", evidence.causes, "fits",
				 evidence.fits));
	return EXIT_FINDING;
}
