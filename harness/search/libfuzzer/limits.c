// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "search/libfuzzer/limits.h"

#include "program/edit.h"

/* Once a kind of argument has had its first tries, it is raised less often. */
#define FIRST_TRIES 64
#define ONE_IN_LATER 128
#define NR_REPEATS 2

static unsigned int *times_raised(const struct op_def *def, unsigned int arg)
{
	static unsigned int counts[VOCABULARY_MAX_OPS][OP_MAX_ARGS];
	unsigned int index = 0;

	while (vocabulary()->ops[index] != def)
		index++;
	return &counts[index][arg];
}

/* A threshold may lie beyond what one operation can do, even at its limit. */
static void repeat(struct program *program, const struct op *op)
{
	static struct edit edit;

	if (op->def->makes || op->def->destroys)
		return;
	edit_begin(&edit, program);
	for (unsigned int i = 0; i < NR_REPEATS; i++)
		edit_add(&edit, op, edit.places[op - program->ops]);
	edit_commit(&edit);
}

bool limits_raise(struct program *program, unsigned int seed)
{
	unsigned int *fewest = NULL;
	unsigned int chosen_arg = 0;
	struct op *chosen = NULL;

	for (struct op *op = program->ops; op < program->ops + program->nr_ops;
	     op++) {
		for (unsigned int i = 0; i < op_nr_args(op->def); i++) {
			const struct arg_def *arg = &op->def->args[i];
			unsigned int *count;

			if (arg->kind != ARG_NUMBER ||
			    arg->usual_max >= arg->max ||
			    op->args[i] == arg->max)
				continue;
			count = times_raised(op->def, i);
			if (fewest && *fewest <= *count)
				continue;
			fewest = count;
			chosen = op;
			chosen_arg = i;
		}
	}
	if (!fewest || (*fewest >= FIRST_TRIES && seed % ONE_IN_LATER))
		return false;
	++*fewest;
	chosen->args[chosen_arg] = chosen->def->args[chosen_arg].max;
	repeat(program, chosen);
	return true;
}
