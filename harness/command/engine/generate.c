// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* cqfuzz generate: new programs. Number n of a batch has the seed + n. */
#include "program/generate.h"

#include "command/engine/commands.h"
#include "command/engine/save.h"
#include "command/engine/session.h"
#include "command/engine/subsystems.h"
#include "program/print.h"

static void print_program(const struct program *program, bool json)
{
	static char text[PROGRAM_MAX_BYTES];

	program_print(program, NULL, text, sizeof(text));
	if (json)
		session_append("programs", json_text(text));
	else
		fputs(text, stdout);
}

static bool write_program(const struct program *program, const char *folder,
			  unsigned long seed)
{
	char name[PATH_MAX];

	if (!save_name(name, program->target ? program->target->name : "any",
		       folder, phrase("%06lu", seed).text) ||
	    !save_program(name, SAVE_KEEP_OTHERS, program, NULL))
		return false;
	session_append("files", json_text(name));
	return true;
}

static NORETURN void refuse_target(const char *name)
{
	struct strings names = { 0 };

	for (unsigned int i = 0; i < vocabulary()->nr_targets; i++)
		strings_add(&names, vocabulary()->targets[i]->name);
	die(EXIT_USAGE, "there is no target \"%s\"; there are: %s", name,
	    strings_join(&names, " "));
}

enum exit_code command_generate(const struct options *options)
{
	const char *name = options->nr_operands ? options->operands[0] : "all";
	const struct target *target = vocabulary_target(name);
	unsigned int count = options->count.given ? options->count.value : 1;
	static struct program program;

	if (!target)
		refuse_target(name);
	if (subsystem_lacked_by_target(target))
		die(EXIT_USAGE, "the target %s needs " LACKING_SUBSYSTEM, name,
		    subsystem_lacked_by_target(target));
	for (unsigned long i = 0; i < count; i++) {
		unsigned long seed = options->seed.value + i;

		program_generate(&program, target, seed);
		if (!options->out)
			print_program(&program, options->json);
		else if (!write_program(&program, options->out, seed))
			return EXIT_USAGE;
	}
	if (options->out)
		fprintf(session_text(), "%s: %u program%s\n", options->out,
			count, plural(count));
	return EXIT_CLEAN;
}
