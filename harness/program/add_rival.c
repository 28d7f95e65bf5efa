// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* This file adds a task that is likely to interfere with one operation. */
#include "program/mutate.h"
#include "program/rival_task.h"

#define MAX_REACHERS 8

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
	int object = is_kept_object(builder, victim) &&
				     rng_one_in(&builder->rng, 2) ?
			     victim :
			     neighbour_of(builder, victim);

	/* An operation on no object, such as an unplug, may meet any. */
	if (object == ARG_ABSENT)
		object = any_object(builder);
	while (object != ARG_ABSENT && rng_one_in(&builder->rng, 3)) {
		const int next = neighbour_of(builder, object);

		object = next == ARG_ABSENT ? object : next;
	}
	return object;
}

enum deed {
	ENDS_EVERYTHING,
	REACHES_ANY,
	DESTROYS_OBJECT,
	/* The two may then meet over a number, a name or a slot in a table. */
	MAKES_ITS_LIKE,
	USES_OBJECT,
	DOES_ANYTHING,
};

static enum deed any_deed(struct builder *builder)
{
	static const enum deed deeds[] = {
		ENDS_EVERYTHING, DESTROYS_OBJECT, DESTROYS_OBJECT,
		USES_OBJECT,	 USES_OBJECT,	  USES_OBJECT,
		DOES_ANYTHING,	 DOES_ANYTHING,	  MAKES_ITS_LIKE,
	};

	if (rng_one_in(&builder->rng, 8) && choose_reacher(builder))
		return REACHES_ANY;
	return deeds[rng_below(&builder->rng, COUNT_OF(deeds))];
}

/* Which of its choices reaches the victim is anyone's guess, so it takes several. */
static void build_reachers(struct builder *builder, struct place place,
			   int object)
{
	const struct op_def *def = choose_reacher(builder);

	for (unsigned int left = 1 + rng_below(&builder->rng, MAX_REACHERS);
	     left; left--)
		build_op(builder, def, place, object);
}

/* Adds an operation near the one at @other. Returns its index, or ARG_ABSENT. */
static int build_near(struct builder *builder, enum deed deed, int other,
		      struct place place)
{
	const struct program *program = builder->program;
	const int object = object_near(builder, other);
	const unsigned int before = program->nr_ops;

	if (deed == ENDS_EVERYTHING)
		build_op(builder, choose_teardown(builder), place, object);
	else if (deed == REACHES_ANY)
		build_reachers(builder, place, object);
	else if (deed == DOES_ANYTHING || object == ARG_ABSENT)
		build_op(builder, choose_op(builder), place, object);
	else if (deed == DESTROYS_OBJECT)
		build_teardown(builder, object, place);
	else if (deed == MAKES_ITS_LIKE)
		build_op(builder, program->ops[object].def, place, ARG_ABSENT);
	else
		build_op(builder,
			 choose_op_that(builder, OP_USES,
					program->ops[object].def->makes),
			 place, object);
	return program->nr_ops > before ? (int)program->nr_ops - 1 : ARG_ABSENT;
}

/* The operation at @index is the victim, and the rival is new. */
static int add_new_rival(struct builder *builder, int index, struct place late)
{
	int near = index, object;

	/* What follows the victim would often destroy what the rival needs. */
	if (!rng_one_in(&builder->rng, 4))
		edit_drop_from(&builder->edit, index + 1);
	object = object_near(builder, index);
	/* Several uses in one window try several rivals for the price of one. */
	if (object != ARG_ABSENT && rng_one_in(&builder->rng, 2))
		for (unsigned int left = 2 + rng_below(&builder->rng, 5); left;
		     left--)
			build_op(builder, choose_use(builder, object), late,
				 object);
	do {
		late.rank++;
		near = build_near(builder, any_deed(builder), near, late);
	} while (near != ARG_ABSENT && rng_one_in(&builder->rng, 3));
	return index;
}

/* The operation at @index and the rest of its task are the rival of a new one. */
static int add_new_victim(struct builder *builder, int index, struct place late)
{
	const struct place place = builder->edit.places[index];
	const unsigned int end = builder->program->nr_ops;
	int victim;

	edit_drop_from(&builder->edit, index);
	victim = build_near(builder, any_deed(builder), index, place);
	for (unsigned int i = index; i < end; i++)
		builder->edit.places[i] = late;
	late.rank++;
	if (rng_one_in(&builder->rng, 3))
		build_near(builder, any_deed(builder), index, late);
	return victim;
}

/* Both are new, and follow the operation at @index. */
static int add_both(struct builder *builder, int index, struct place late)
{
	const struct place place = builder->edit.places[index];
	int victim;

	edit_drop_from(&builder->edit, index + 1);
	victim = build_near(builder, any_deed(builder), index, place);
	return victim == ARG_ABSENT ? victim :
				      add_new_rival(builder, victim, late);
}

/* The end of a run tears all down in turn. This lets two teardowns overlap. */
static int add_teardowns(struct builder *builder, int index, struct place late)
{
	const enum deed deed = rng_one_in(&builder->rng, 2) ? ENDS_EVERYTHING :
							      DESTROYS_OBJECT;
	int victim;

	edit_drop_from(&builder->edit, index + 1);
	victim = build_near(builder, deed, index, builder->edit.places[index]);
	build_near(builder, ENDS_EVERYTHING, index, late);
	return victim;
}

/* The rival destroys every object, the newest first. */
static int add_ending(struct builder *builder, int index, struct place late)
{
	/* The victim is the last operation of its task. */
	index = (int)builder->program->nr_ops - 1;
	for (int i = index; i >= 0; i--)
		if (is_kept_object(builder, i))
			build_teardown(builder, i, late);
	return index;
}

/* @way gets the index of an operation, and returns that of the victim. */
static int add_task(struct program *program, uint64_t seed,
		    int (*way)(struct builder *builder, int index,
			       struct place late))
{
	struct builder builder;
	struct anchor at;
	int victim;

	if (!program->nr_ops || program->nr_tasks == SIM_MAX_TASKS)
		return ARG_ABSENT;
	builder_init(&builder, program, seed);
	at = program_op_anchor(program,
			       rng_below(&builder.rng, program->nr_ops));
	/* The first operations of a task mostly make what the last ones are about. */
	if (rng_one_in(&builder.rng, 2))
		at.unit = program->tasks[at.actor - ACTOR_TASK].nr_ops;
	victim = rival_task_begin(&builder, at);
	victim = way(&builder, victim, rival_place(&builder));
	edit_commit(&builder.edit);
	return rival_task_finish(&builder, victim);
}

int program_add_rival(struct program *program, uint64_t seed)
{
	static int (*const ways[])(struct builder *builder, int index,
				   struct place late) = {
		add_new_rival,	add_new_rival, add_new_rival, add_new_victim,
		add_new_victim, add_both,      add_both,      add_teardowns
	};

	return add_task(program, seed,
			ways[random_mix(~seed) % COUNT_OF(ways)]);
}

int program_add_ending(struct program *program, uint64_t seed)
{
	return add_task(program, seed, add_ending);
}
