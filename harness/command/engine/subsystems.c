// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "command/engine/subsystems.h"

#include "base/files.h"
#include "program/file.h"
#include "program/parse.h"

static void add_file(struct strings *names, const char *path)
{
	static struct program program;
	struct program_error error;
	size_t size;
	char *text = program_file_read(path, &size, &error);

	if (!text)
		return;
	program_parse_lenient(text, size, &program, NULL);
	subsystems_add_around(names, &program);
	free(text);
}

void subsystems_print_needed(const struct options *options)
{
	struct strings names = { 0 };

	for (unsigned int i = 0; i < options->nr_operands; i++) {
		const struct target *target =
			vocabulary_target(options->operands[i]);

		if (options->command != COMMAND_GENERATE)
			add_file(&names, options->operands[i]);
		else if (target)
			subsystems_add_list(&names, target->subsystems);
	}
	/* A finding over simdev is searched for over rxe. */
	if (options->command == COMMAND_EXPORT ||
	    options->command == COMMAND_CONFIRM)
		subsystems_add_list(&names,
				    vocabulary_target("rxe")->subsystems);
	for (unsigned int i = 0; i < names.count; i++)
		puts(names.items[i]);
}
