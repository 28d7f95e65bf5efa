// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "program/mutate.h"

#include <string.h>

#include "program/builder.h"
#include "program/generate.h"

#define MAX_SPLICED_OPS 6

void program_reschedule(struct program *program, uint64_t seed)
{
	unsigned int count = 0;
	struct rng rng;

	rng_seed(&rng, seed);
	while (sim_search_strategy(count))
		count++;
	program->schedule.strategy =
		sim_search_strategy(rng_below(&rng, count));
	program->schedule.seed = (uint32_t)rng_next(&rng);
	program->schedule.nr_switches = 0;
}

/* Explicit switches often still fit after an edit, so they get a chance. */
static void finish(struct builder *builder)
{
	struct program *program = builder->program;
	uint64_t seed = rng_next(&builder->rng);

	if (!program->nr_ops)
		program_generate(program, program->target, seed);
	else if (!program->schedule.nr_switches || rng_one_in(&builder->rng, 2))
		program_reschedule(program, seed);
}

void program_mutate(struct program *program, uint64_t seed)
{
	struct builder builder;
	struct rng *rng = &builder.rng;

	builder_init(&builder, program, seed);
	if (!program->nr_ops || rng_one_in(rng, 16)) {
		program_generate(program, program->target, rng_next(rng));
		return;
	}
	if (rng_one_in(rng, 3)) {
		program_reschedule(program, rng_next(rng));
		return;
	}
	do
		mutate_once(&builder);
	while (program->nr_ops && rng_one_in(rng, 3));
	finish(&builder);
}

void program_edit(struct program *program, uint64_t seed)
{
	struct builder builder;

	builder_init(&builder, program, seed);
	if (program->nr_ops)
		mutate_once(&builder);
}

struct splice {
	struct builder *builder;
	const struct program *donor;
	struct place place;
	/* These say where each of the donor's operations went, once seen. */
	bool seen[PROGRAM_MAX_OPS];
	int copies[PROGRAM_MAX_OPS];
};

static int copy_op(struct splice *splice, int index);

/* The two programs interact only if some objects become this one's. */
static int adopt_object(struct splice *splice, const struct op_def *user,
			const struct arg_def *arg, int object)
{
	if (splice->seen[object] || rng_one_in(&splice->builder->rng, 2))
		return copy_op(splice, object);
	return choose_object(splice->builder, user, arg, splice->place,
			     ARG_ABSENT);
}

static int copy_op(struct splice *splice, int index)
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
		op.args[i] = adopt_object(splice, op.def, arg, op.args[i]);
		if (op.args[i] == ARG_ABSENT && !arg->optional)
			return ARG_ABSENT;
	}
	splice->copies[index] = edit_add(&splice->builder->edit, &op,
					 splice->place);
	return splice->copies[index];
}

static void splice_ops(struct builder *builder, const struct program *donor)
{
	struct splice splice = { .builder = builder, .donor = donor };
	unsigned int first = rng_below(&builder->rng, donor->nr_ops);
	unsigned int end = first + 1 +
			   rng_below(&builder->rng, MAX_SPLICED_OPS);

	edit_begin(&builder->edit, builder->program);
	splice.place = any_place(builder);
	for (unsigned int i = first; i < end && i < donor->nr_ops; i++)
		copy_op(&splice, (int)i);
	edit_commit(&builder->edit);
	program_remove_empty_tasks(builder->program);
}

void program_crossover(struct program *program, const struct program *donor,
		       uint64_t seed)
{
	struct builder builder;

	builder_init(&builder, program, seed);
	make_room(&builder, MAX_SPLICED_OPS);
	if (program->nr_ops)
		splice_ops(&builder, donor);
	/* The empty input has the default device, which the target may not run on. */
	if (rng_one_in(&builder.rng, 4) && donor->nr_ops)
		memcpy(program->device, donor->device, sizeof(donor->device));
	finish(&builder);
}
