// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "command/engine/subsystems.h"

#include "base/files.h"
#include "check/source_role.h"
#include "program/file.h"
#include "program/parse.h"

extern const struct source_record __start_cqfuzz_sources[],
	__stop_cqfuzz_sources[];

static void add_list(struct strings *names, const char *list)
{
	while (list && *list) {
		const int length = (int)strcspn(list, " ");
		char *name = format("%.*s", length, list);

		if (strings_have(names, name))
			free(name);
		else
			strings_add(names, name);
		list += length + !!list[length];
	}
}

static void add_program(struct strings *names, const struct program *program)
{
	const struct vocabulary *words = vocabulary();

	for (unsigned int i = 0; i < words->nr_device_options; i++)
		if (words->device_options[i]->arg.subsystems)
			add_list(names,
				 words->device_options[i]
					 ->arg.subsystems[program->device[i]]);
	for (unsigned int i = 0; i < program->nr_ops; i++)
		add_list(names, program->ops[i].def->subsystems);
}

/* A search around a program may bring in all that its target has. */
static void add_file(struct strings *names, const char *path)
{
	static struct program program;
	struct program_error error;
	size_t size;
	char *text = program_file_read(path, &size, &error);

	if (!text)
		return;
	program_parse_lenient(text, size, &program, NULL);
	add_program(names, &program);
	add_list(names, program.target ? program.target->subsystems : NULL);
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
			add_list(&names, target->subsystems);
	}
	for (unsigned int i = 0; i < names.count; i++)
		puts(names.items[i]);
}

static const char *first_lacking(const struct strings *names)
{
	for (unsigned int i = 0; i < names->count; i++) {
		const struct source_record *file = __start_cqfuzz_sources;

		while (file < __stop_cqfuzz_sources &&
		       strcmp(file->subsystem, names->items[i]) != 0)
			file++;
		if (file == __stop_cqfuzz_sources)
			return names->items[i];
	}
	return NULL;
}

const char *subsystem_lacked_by_program(const struct program *program)
{
	struct strings names = { 0 };

	add_program(&names, program);
	return first_lacking(&names);
}

const char *subsystem_lacked_by_target(const struct target *target)
{
	struct strings names = { 0 };

	add_list(&names, target->subsystems);
	return first_lacking(&names);
}
