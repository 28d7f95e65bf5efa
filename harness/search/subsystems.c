// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "search/subsystems.h"

#include "check/source_role.h"

extern const struct source_record __start_cqfuzz_sources[],
	__stop_cqfuzz_sources[];

void subsystems_add_list(struct strings *names, const char *list)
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

void subsystems_add_program(struct strings *names,
			    const struct program *program)
{
	const struct vocabulary *words = vocabulary();

	for (unsigned int i = 0; i < words->nr_device_options; i++)
		if (words->device_options[i]->arg.subsystems)
			subsystems_add_list(
				names,
				words->device_options[i]
					->arg.subsystems[program->device[i]]);
	for (unsigned int i = 0; i < program->nr_ops; i++)
		subsystems_add_list(names, program->ops[i].def->subsystems);
}

void subsystems_add_around(struct strings *names, const struct program *program)
{
	subsystems_add_program(names, program);
	if (program->target)
		subsystems_add_list(names, program->target->subsystems);
}

static const char *first_lacking(const struct strings *names)
{
	for (unsigned int i = 0; i < names->count; i++) {
		const struct source_record *file = __start_cqfuzz_sources;

		/* A library file that several subsystems need goes by one of their names. */
		while (file < __stop_cqfuzz_sources &&
		       (file->role == ROLE_PRIMITIVE ||
			strcmp(file->subsystem, names->items[i]) != 0))
			file++;
		if (file == __stop_cqfuzz_sources)
			return names->items[i];
	}
	return NULL;
}

const char *subsystem_lacked_by_program(const struct program *program)
{
	struct strings names = { 0 };

	subsystems_add_program(&names, program);
	return first_lacking(&names);
}

const char *subsystem_lacked_by_target(const struct target *target)
{
	struct strings names = { 0 };

	subsystems_add_list(&names, target->subsystems);
	return first_lacking(&names);
}
