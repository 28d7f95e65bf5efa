// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * Each function here is one small random edit; mutations[] gives their weights.
 */
#include "program/builder.h"
#include "program/target.h"

/* Past these sizes a program shrinks more often than it grows. */
#define USUAL_MAX_OPS 24
#define USUAL_MAX_FAULTS 3

static unsigned int any_op(struct builder *builder)
{
	return rng_below(&builder->rng, builder->program->nr_ops);
}

int any_object(struct builder *builder)
{
	const struct program *program = builder->program;
	unsigned int total = 0;
	int chosen = ARG_ABSENT;

	for (unsigned int i = 0; i < program->nr_ops; i++)
		if (is_kept_object(builder, i) &&
		    pick_weighted(&builder->rng, 1, &total))
			chosen = (int)i;
	return chosen;
}

struct place any_place(struct builder *builder)
{
	struct program *program = builder->program;
	struct rng *rng = &builder->rng;
	struct place place = { .task = rng_below(rng, program->nr_tasks) };

	if (rng_one_in(rng, 2 << program->nr_tasks) &&
	    program_add_task(program))
		place.task = program->nr_tasks - 1;
	place.rank = rng_below(rng, program->tasks[place.task].nr_ops + 1);
	return place;
}

/* Picks a place that is not before the operation at @index in its task. */
static struct place place_after(struct builder *builder, unsigned int index)
{
	struct place earlier = builder->edit.places[index];
	struct place place = any_place(builder);
	unsigned int last = builder->program->tasks[place.task].nr_ops;

	if (place.task == earlier.task && place.rank < earlier.rank)
		place.rank = earlier.rank +
			     rng_below(&builder->rng, last - earlier.rank + 1);
	return place;
}

static void insert_op(struct builder *builder)
{
	const struct op_def *def = choose_op(builder);

	build_op(builder, def, any_place(builder), ARG_ABSENT);
}

static void insert_use(struct builder *builder)
{
	int object = any_object(builder);
	const struct op_def *def;

	if (object == ARG_ABSENT)
		return;
	def = choose_op_that(builder, OP_USES,
			     builder->program->ops[object].def->makes);
	build_op(builder, def, place_after(builder, (unsigned int)object),
		 object);
}

/* Setting an object up costs more than using it, and n uses make n * n pairs. */
static void insert_crowd(struct builder *builder)
{
	const int object = any_object(builder);

	for (unsigned int left = 3 + rng_below(&builder->rng, 6);
	     left && object != ARG_ABSENT; left--)
		build_op(builder, choose_use(builder, object),
			 place_after(builder, (unsigned int)object), object);
}

static void insert_teardown(struct builder *builder)
{
	int object = any_object(builder);
	struct place place;

	if (object == ARG_ABSENT)
		return;
	place = place_after(builder, (unsigned int)object);
	if (!rng_one_in(&builder->rng, 4))
		place.rank = builder->program->tasks[place.task].nr_ops;
	build_teardown(builder, object, place);
}

static void repeat_op(struct builder *builder)
{
	unsigned int index = any_op(builder);
	const struct op *op = &builder->program->ops[index];

	if (op->def->run)
		edit_add(&builder->edit, op, place_after(builder, index));
}

/* A maker takes its users with it, so it is given a second chance. */
static void delete_op(struct builder *builder)
{
	unsigned int index = any_op(builder);

	if (builder->program->ops[index].def->makes)
		index = any_op(builder);
	edit_drop(&builder->edit, index);
}

static void delete_task(struct builder *builder)
{
	unsigned int task = builder->edit.places[any_op(builder)].task;

	for (unsigned int i = 0; i < builder->program->nr_ops; i++)
		if (builder->edit.places[i].task == task)
			edit_drop(&builder->edit, i);
}

/* Moving the maker of an object to the start keeps it ahead of its users. */
static void move_op(struct builder *builder)
{
	unsigned int index = any_op(builder);
	const struct op *op = &builder->program->ops[index];
	int object = op_first_object(op);
	struct place place = object == ARG_ABSENT ?
				     any_place(builder) :
				     place_after(builder, (unsigned int)object);

	if (op->def->makes && object == ARG_ABSENT)
		place.rank = 0;
	builder->edit.places[index] = place;
}

/* Hands the rest of a task, from some operation on, to another. */
static void split_task(struct builder *builder)
{
	struct place *places = builder->edit.places;
	struct place from = places[any_op(builder)];
	struct place to = any_place(builder);

	if (to.task == from.task && program_add_task(builder->program))
		to.task = builder->program->nr_tasks - 1;
	for (unsigned int i = 0; i < builder->program->nr_ops; i++) {
		if (places[i].task != from.task || places[i].rank < from.rank)
			continue;
		places[i].task = to.task;
		places[i].rank += builder->program->tasks[to.task].nr_ops;
	}
}

/* Puts in another maker of the same type, or another use of the object. */
static void retype_op(struct builder *builder)
{
	struct op *ops = builder->program->ops;
	unsigned int index = any_op(builder);
	int object = op_first_object(&ops[index]), added;
	struct place place = builder->edit.places[index];
	const struct op_def *def;

	if (ops[index].def->makes)
		def = choose_op_that(builder, OP_MAKES, ops[index].def->makes);
	else if (object != ARG_ABSENT)
		def = choose_op_that(builder, OP_USES, ops[object].def->makes);
	else
		def = choose_op(builder);
	edit_drop(&builder->edit, index);
	added = build_op(builder, def, place, object);
	if (added != ARG_ABSENT && ops[index].def->makes)
		program_replace_object(builder->program, (int)index, added);
}

static void change_argument(struct builder *builder)
{
	unsigned int index = any_op(builder);
	struct op *op = &builder->program->ops[index];
	unsigned int i = rng_below(&builder->rng, op_nr_args(op->def));
	const struct arg_def *arg = &op->def->args[i];
	int object;

	if (arg->kind == ARG_NONE)
		return;
	if (arg->kind != ARG_OBJECT) {
		op->args[i] = choose_value(&builder->rng, arg);
		return;
	}
	object = choose_object(builder, op->def, arg,
			       builder->edit.places[index], (int)index);
	if (object != ARG_ABSENT || arg->optional)
		op->args[i] = object;
}

static void change_device(struct builder *builder)
{
	unsigned int total = 0, chosen = 0;

	for (unsigned int i = 0; i < vocabulary()->nr_device_options; i++)
		if (pick_weighted(&builder->rng,
				  target_varies(builder->program->target, i),
				  &total))
			chosen = i;
	if (total)
		target_choose_option(builder->program, chosen, &builder->rng);
}

static void delete_fault(struct builder *builder)
{
	struct program *program = builder->program;

	if (program->nr_faults)
		program_remove_fault(program, rng_below(&builder->rng,
							program->nr_faults));
}

static void insert_fault(struct builder *builder)
{
	if (builder->program->nr_faults >= USUAL_MAX_FAULTS &&
	    !rng_one_in(&builder->rng, 8))
		delete_fault(builder);
	build_fault(builder);
}

static void change_fault(struct builder *builder)
{
	struct program *program = builder->program;
	struct rng *rng = &builder->rng;
	struct fault *fault =
		&program->faults[rng_below(rng, program->nr_faults)];

	if (!program->nr_faults)
		build_fault(builder);
	else if (rng_one_in(rng, 3))
		fault->sticky = !fault->sticky;
	else if (rng_one_in(rng, 2) && fault->nth < PROGRAM_MAX_COUNT)
		fault->nth++;
	else
		fault->nth = choose_nth(rng);
}

enum mutation_kind {
	/* This kind runs with no edit in progress. */
	KEEPS_OPS,
	EDITS_OPS,
	ADDS_OPS,
};

static const struct mutation {
	void (*apply)(struct builder *builder);
	enum mutation_kind kind;
	unsigned int weight;
} mutations[] = {
	{ insert_op, ADDS_OPS, 12 },	  { insert_use, ADDS_OPS, 14 },
	{ insert_teardown, ADDS_OPS, 5 }, { repeat_op, ADDS_OPS, 4 },
	{ delete_op, EDITS_OPS, 12 },	  { delete_task, EDITS_OPS, 1 },
	{ move_op, EDITS_OPS, 8 },	  { split_task, EDITS_OPS, 3 },
	{ retype_op, EDITS_OPS, 5 },	  { change_argument, EDITS_OPS, 16 },
	{ change_device, KEEPS_OPS, 8 },  { insert_fault, KEEPS_OPS, 6 },
	{ insert_crowd, ADDS_OPS, 20 },	  { delete_fault, KEEPS_OPS, 4 },
	{ change_fault, KEEPS_OPS, 3 },
};

static void edit_ops(struct builder *builder,
		     void (*apply)(struct builder *builder))
{
	edit_begin(&builder->edit, builder->program);
	apply(builder);
	edit_commit(&builder->edit);
	program_remove_empty_tasks(builder->program);
}

static bool is_too_long(struct builder *builder)
{
	unsigned int nr_ops = builder->program->nr_ops;

	return nr_ops > USUAL_MAX_OPS &&
	       !rng_one_in(&builder->rng, nr_ops - USUAL_MAX_OPS);
}

void make_room(struct builder *builder, unsigned int count)
{
	for (; count && is_too_long(builder); count--)
		edit_ops(builder, delete_op);
}

void mutate_once(struct builder *builder)
{
	const struct mutation *chosen = mutations;
	unsigned int total = 0;

	for (size_t i = 0; i < COUNT_OF(mutations); i++)
		if (pick_weighted(&builder->rng, mutations[i].weight, &total))
			chosen = &mutations[i];
	if (chosen->kind == KEEPS_OPS)
		chosen->apply(builder);
	else if (chosen->kind == ADDS_OPS && is_too_long(builder))
		edit_ops(builder, delete_op);
	else
		edit_ops(builder, chosen->apply);
}
