// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "program/mutate.h"

#include <string.h>

#include "program/generate.h"
#include "program/splice.h"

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

bool program_hive_off(struct program *program, uint64_t seed)
{
	const struct place alone = { .task = program->nr_tasks };
	struct builder builder;
	int object;

	if (!program->nr_ops || !program_add_task(program))
		return false;
	builder_init(&builder, program, seed);
	edit_begin(&builder.edit, program);
	object = any_object(&builder);
	if (object != ARG_ABSENT && rng_one_in(&builder.rng, 2))
		build_op(&builder, choose_use(&builder, object), alone, object);
	else
		builder.edit.places[rng_below(&builder.rng, program->nr_ops)] =
			alone;
	edit_commit(&builder.edit);
	program_remove_empty_tasks(program);
	return true;
}

static int adopt_by_chance(struct splice *splice, const struct op_def *user,
			   const struct arg_def *arg, int object)
{
	if (rng_one_in(&splice->builder->rng, 2))
		return ARG_ABSENT;
	return choose_object(splice->builder, user, arg, splice->makers_place,
			     ARG_ABSENT);
}

static void splice_ops(struct builder *builder, const struct program *donor)
{
	struct splice splice = { .builder = builder,
				 .donor = donor,
				 .adopt = adopt_by_chance };
	unsigned int first = rng_below(&builder->rng, donor->nr_ops);
	unsigned int end = first + 1 +
			   rng_below(&builder->rng, MAX_SPLICED_OPS);

	edit_begin(&builder->edit, builder->program);
	splice.makers_place = any_place(builder);
	for (unsigned int i = first; i < end && i < donor->nr_ops; i++)
		splice_op(&splice, (int)i, splice.makers_place);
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
