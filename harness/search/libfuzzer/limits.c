// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "search/libfuzzer/limits.h"

#include "program/edit.h"

/*
 * Runs with a number at its limit are slow, so they get a small share of the
 * mutations. It is larger until a kind of argument has had its first tries.
 */
#define FIRST_TRIES 64
#define ONE_IN_AT_FIRST 4
#define ONE_IN_LATER 512
#define NR_REPEATS 2

/* Over a real driver, one long run can take as many steps as a hundred others. */
#define LONG_RUN_STEPS 50000
#define LONG_RUNS_SHARE 5

static uint64_t steps_in_all, steps_in_long_runs;

static bool long_runs_have_had_their_share(void)
{
	return steps_in_long_runs > steps_in_all / LONG_RUNS_SHARE;
}

bool limits_afford(unsigned int steps)
{
	const bool is_long = steps >= LONG_RUN_STEPS;
	const bool affordable = !is_long || !long_runs_have_had_their_share();

	steps_in_all += steps;
	steps_in_long_runs += is_long ? steps : 0;
	return affordable;
}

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

	if (seed % ONE_IN_AT_FIRST || long_runs_have_had_their_share())
		return false;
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
