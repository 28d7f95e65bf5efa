// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* This file drops the operations that have no bearing on a victim and its rival. */
#include "program/edit.h"
#include "program/mutate.h"

struct slice {
	const struct program *program;
	/* These objects are at stake, and all that is done to them stays. */
	bool is_at_stake[PROGRAM_MAX_OPS];
	bool is_kept[PROGRAM_MAX_OPS];
};

static bool uses_any(const struct op *op, const bool *objects)
{
	for_each_object_arg(i, op->def)
		if (op->args[i] != ARG_ABSENT && objects[op->args[i]])
			return true;
	return false;
}

/* A maker's arguments are not at stake, or a context would bring in everything. */
static bool put_at_stake(struct slice *slice, unsigned int index)
{
	const struct op *op = &slice->program->ops[index];
	bool has_any = slice->is_at_stake[index] = op->def->makes;

	for_each_object_arg(i, op->def)
		if (!op->def->makes && op->args[i] != ARG_ABSENT)
			has_any = slice->is_at_stake[op->args[i]] = true;
	return has_any;
}

static void keep_with_makers(struct slice *slice, unsigned int index)
{
	const struct op *op = &slice->program->ops[index];

	if (slice->is_kept[index])
		return;
	slice->is_kept[index] = true;
	for_each_object_arg(i, op->def)
		if (op->args[i] != ARG_ABSENT)
			keep_with_makers(slice, op->args[i]);
}

/* What is made from an object at stake is at stake too, as a QP is with its CQ. */
static void keep_users(struct slice *slice)
{
	const struct program *program = slice->program;

	for (bool again = true; again;) {
		again = false;
		for (unsigned int i = 0; i < program->nr_ops; i++) {
			if (!uses_any(&program->ops[i], slice->is_at_stake))
				continue;
			keep_with_makers(slice, i);
			if (program->ops[i].def->makes &&
			    !slice->is_at_stake[i])
				again = slice->is_at_stake[i] = true;
		}
	}
}

int program_slice(struct program *program, int victim)
{
	const unsigned int first_rival =
		program->tasks[program->nr_tasks - 1].first_op;
	struct slice slice = { .program = program };
	bool has_objects = false;
	static struct edit edit;

	for (unsigned int i = 0; i < program->nr_ops; i++) {
		const struct op *op = &program->ops[i];

		if (i >= first_rival || (int)i == victim)
			has_objects |= put_at_stake(&slice, i);
		/* One that names no object changes the device, and so may bear on all. */
		else if (op->def->makes || op_first_object(op) != ARG_ABSENT)
			continue;
		keep_with_makers(&slice, i);
	}
	if (!has_objects)
		return victim;
	keep_users(&slice);

	edit_begin(&edit, program);
	for (unsigned int i = 0; i < program->nr_ops; i++)
		if (!slice.is_kept[i])
			edit_drop(&edit, i);
	edit_commit(&edit);
	program_remove_empty_tasks(program);
	return edit.new_index[victim];
}
