// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* This file adds a task that is likely to interfere with one operation. */
#include "program/builder.h"
#include "program/mutate.h"

static bool is_kept_object(const struct builder *builder, unsigned int index)
{
	return builder->program->ops[index].def->makes &&
	       builder->edit.places[index].task != TASK_DROPPED;
}

/* Picks an object that the operation at @index uses, or that is made from it. */
static int neighbour_of(struct builder *builder, int index)
{
	const struct op *ops = builder->program->ops;
	unsigned int total = 0;
	int chosen = ARG_ABSENT;

	for (int i = 0; i < (int)builder->program->nr_ops; i++)
		if (is_kept_object(builder, i) &&
		    pick_weighted(&builder->rng,
				  2 * op_uses(&ops[index], i) +
					  op_uses(&ops[i], index),
				  &total))
			chosen = i;
	return chosen;
}

static int object_near(struct builder *builder, int victim)
{
	int object = neighbour_of(builder, victim);
	unsigned int total = 0;

	/* An operation on no object, such as an unplug, may meet any. */
	if (object == ARG_ABSENT)
		for (unsigned int i = 0; i < builder->program->nr_ops; i++)
			if (pick_weighted(&builder->rng,
					  is_kept_object(builder, i), &total))
				object = (int)i;
	while (object != ARG_ABSENT && rng_one_in(&builder->rng, 3)) {
		const int next = neighbour_of(builder, object);

		object = next == ARG_ABSENT ? object : next;
	}
	return object;
}

static void build_rival(struct builder *builder, int victim, struct place place)
{
	const int object = object_near(builder, victim);
	const unsigned int eighth = rng_below(&builder->rng, 8);

	if (object == ARG_ABSENT || eighth < 2)
		build_op(builder, choose_op(builder), place, object);
	else if (eighth < 4)
		build_teardown(builder, object, place);
	else
		build_op(builder,
			 choose_op_that(builder, OP_USES,
					builder->program->ops[object].def->makes),
			 place, object);
}

int program_add_rival(struct program *program, uint64_t seed)
{
	struct place place = { .task = program->nr_tasks };
	struct builder builder;
	struct anchor at;
	int victim;

	if (!program->nr_ops || program->nr_tasks == SIM_MAX_TASKS)
		return ARG_ABSENT;
	builder_init(&builder, program, seed);
	at = program_op_anchor(program, rng_below(&builder.rng, program->nr_ops));
	/* Neighbouring tasks start on different CPUs, so no spinlock keeps the rival out. */
	program_swap_tasks(program, at.actor - ACTOR_TASK, place.task - 1);
	at.actor = ACTOR_TASK + place.task - 1;
	victim = program_op_index(program, at);

	program_add_task(program);
	edit_begin(&builder.edit, program);
	/* What follows the victim would often destroy what the rival needs. */
	if (!rng_one_in(&builder.rng, 4))
		for (unsigned int i = victim + 1; i < program->nr_ops; i++)
			edit_drop(&builder.edit, i);
	do {
		place.rank++;
		build_rival(&builder, victim, place);
	} while (rng_one_in(&builder.rng, 5));
	edit_commit(&builder.edit);

	victim = program->tasks[place.task].nr_ops ?
			 builder.edit.new_index[victim] :
			 ARG_ABSENT;
	program_remove_empty_tasks(program);
	return victim;
}
