// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "program/splice.h"

static int object_for(struct splice *splice, const struct op_def *user,
		      const struct arg_def *arg, int object)
{
	const int own = splice->seen[object] ?
				ARG_ABSENT :
				splice->adopt(splice, user, arg, object);

	return own != ARG_ABSENT ?
		       own :
		       splice_op(splice, object, splice->makers_place);
}

int splice_op(struct splice *splice, int index, struct place place)
{
	struct op op = splice->donor->ops[index];

	if (splice->seen[index])
		return splice->copies[index];
	splice->seen[index] = true;
	splice->copies[index] = ARG_ABSENT;
	if (!op.def->run)
		return ARG_ABSENT;
	for_each_object_arg(i, op.def) {
		const struct arg_def *arg = &op.def->args[i];

		if (op.args[i] == ARG_ABSENT)
			continue;
		op.args[i] = object_for(splice, op.def, arg, op.args[i]);
		if (op.args[i] == ARG_ABSENT && !arg->optional)
			return ARG_ABSENT;
	}
	splice->copies[index] = edit_add(&splice->builder->edit, &op, place);
	return splice->copies[index];
}

void splice_faults(const struct splice *splice, int first_copy)
{
	const struct program *donor = splice->donor;
	struct program *program = splice->builder->program;

	for (unsigned int i = 0; i < donor->nr_faults; i++) {
		struct fault fault = donor->faults[i];
		int index = program_op_index(donor, fault.in);

		if (index < 0 || !splice->seen[index] ||
		    splice->copies[index] < first_copy)
			continue;
		index = splice->builder->edit.new_index[splice->copies[index]];
		if (index == ARG_ABSENT ||
		    program->nr_faults == PROGRAM_MAX_FAULTS)
			continue;
		fault.in = program_op_anchor(program, index);
		program->faults[program->nr_faults++] = fault;
	}
}
