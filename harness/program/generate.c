// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * Operations are drawn in one sequence and dealt out among the tasks, so that
 * running them in that sequence is one sensible schedule.
 */
#include "program/generate.h"

#include "program/builder.h"
#include "program/mutate.h"
#include "program/target.h"

static void generate_device(struct builder *builder)
{
	const struct vocabulary *words = vocabulary();
	unsigned int quarters_changed = 1 + rng_below(&builder->rng, 4);

	target_fix_options(builder->program, &builder->rng);
	for (unsigned int i = 0; i < words->nr_device_options; i++)
		if (rng_below(&builder->rng, 4) < quarters_changed)
			target_choose_option(builder->program, i,
					     &builder->rng);
}

/* Stays in one task for a few operations at a time. */
static void advance(struct builder *builder, struct place *place)
{
	place->rank++;
	if (rng_one_in(&builder->rng, 2))
		place->task = rng_below(&builder->rng,
					builder->program->nr_tasks);
}

static void generate_step(struct builder *builder, struct place place)
{
	const struct op_def *def = choose_op(builder);
	int index = build_op(builder, def, place, ARG_ABSENT);

	if (index == ARG_ABSENT || !def->destroys ||
	    op_first_object(&builder->program->ops[index]) == ARG_ABSENT ||
	    rng_one_in(&builder->rng, 4))
		return;
	/* Most often the same object is destroyed, but after its children. */
	edit_drop(&builder->edit, (unsigned int)index);
	build_teardown(builder, builder->program->ops[index].args[0], place);
}

static void generate_ops(struct builder *builder)
{
	struct program *program = builder->program;
	struct rng *rng = &builder->rng;
	unsigned int size = 3 + rng_below(rng, 4 + rng_below(rng, 16));
	/* The rest is left to the end of the run. */
	unsigned int thirds_destroyed = rng_below(rng, 4);
	struct place place = { 0, 0 };

	edit_begin(&builder->edit, program);
	for (unsigned int i = 0; i < size && program->nr_ops < size; i++) {
		advance(builder, &place);
		generate_step(builder, place);
	}
	for (int i = (int)program->nr_ops - 1; i >= 0; i--) {
		if (!program->ops[i].def->makes ||
		    rng_below(rng, 3) >= thirds_destroyed)
			continue;
		advance(builder, &place);
		build_teardown(builder, i, place);
	}
	edit_commit(&builder->edit);
}

void program_generate(struct program *program, const struct target *target,
		      uint64_t seed)
{
	static const unsigned int task_counts[] = { 1, 1, 2, 2, 2, 2, 3, 3, 4 };
	struct builder builder;
	struct rng *rng = &builder.rng;

	program_init(program);
	program->target = target;
	builder_init(&builder, program, seed);
	choose_swarm(&builder);
	generate_device(&builder);
	for (unsigned int n =
		     task_counts[rng_below(rng, COUNT_OF(task_counts))];
	     n; n--)
		program_add_task(program);
	generate_ops(&builder);
	program_remove_empty_tasks(program);
	program_relabel(program);
	while (rng_one_in(rng, 3))
		build_fault(&builder);
	program_reschedule(program, rng_next(rng));
}
