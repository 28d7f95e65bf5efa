// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * This file gives a new operation its arguments. Most are sensible, and a few
 * are dead or wrong objects, as user space may pass.
 */
#include "program/builder.h"

/* Chains of makers end here, even if a type is made from its own kind. */
#define MAX_DEPTH 6
/* One object in this many ignores lifetimes and the kinds of handle. */
#define DISORDER 32
/* A rare choice is drawn once in this many times. */
#define RARITY 6

/* An existing object has these weights, against 1 or 3 for a new one. */
#define WEIGHT_ALIVE 12
#define WEIGHT_CONTESTED 6

struct object_request {
	const struct op_def *def;
	const struct arg_def *arg;
	struct place place;
	int user;
};

static int number_between(struct rng *rng, int min, int max)
{
	return (int)(min + (int64_t)rng_below(rng, (uint32_t)max -
							   (uint32_t)min + 1));
}

static int choose_number(struct rng *rng, const struct arg_def *arg)
{
	int usual = arg->usual_max >= arg->min && arg->usual_max < arg->max ?
			    arg->usual_max :
			    arg->max;

	switch (rng_below(rng, 32)) {
	case 0:
		return arg->max;
	case 1:
		return number_between(rng, arg->min, arg->max);
	case 2 ... 9:
		return arg->fallback;
	case 10 ... 17:
		return number_between(rng, arg->min,
				      number_between(rng, arg->min, usual));
	default:
		return number_between(rng, arg->min, usual);
	}
}

int choose_value(struct rng *rng, const struct arg_def *arg)
{
	if (arg->kind == ARG_NUMBER)
		return choose_number(rng, arg);
	if (arg->is_rare && !rng_one_in(rng, RARITY))
		return arg->fallback;
	return (int)rng_below(rng, arg_nr_choices(arg));
}

static int find_destroyer(const struct builder *builder, int object)
{
	const struct program *program = builder->program;

	for (unsigned int i = 0; i < program->nr_ops; i++) {
		const struct op *op = &program->ops[i];

		if (op->def->destroys && op_first_object(op) == object &&
		    builder->edit.places[i].task != TASK_DROPPED)
			return (int)i;
	}
	return ARG_ABSENT;
}

static unsigned int object_weight(const struct builder *builder, int object,
				  const struct object_request *request)
{
	const struct place *places = builder->edit.places;
	struct place here = request->place;
	int end;

	if (!object_type_suits(builder->program->ops[object].def->makes,
			       request->arg->type) ||
	    (places[object].task == here.task &&
	     places[object].rank > here.rank))
		return 0;
	end = find_destroyer(builder, object);
	if (end == ARG_ABSENT || end == request->user)
		return WEIGHT_ALIVE;
	if (places[end].task != here.task)
		return WEIGHT_CONTESTED;
	if (places[end].rank <= here.rank || request->def->destroys)
		return 0;
	return WEIGHT_ALIVE;
}

static int make_object(struct builder *builder,
		       const struct object_request *request)
{
	const struct op_def *maker = choose_op_that(builder, OP_MAKES,
						    request->arg->type);
	struct place place = request->place;
	int made;

	if (!maker || builder->depth == MAX_DEPTH)
		return ARG_ABSENT;
	/* Within one rank, the maker would follow a user that exists already. */
	if (request->user != ARG_ABSENT && place.rank)
		place.rank--;
	builder->depth++;
	made = build_op(builder, maker, place, ARG_ABSENT);
	builder->depth--;
	return made;
}

int choose_object(struct builder *builder, const struct op_def *def,
		  const struct arg_def *arg, struct place place, int user)
{
	const struct object_request request = { def, arg, place, user };
	const struct program *program = builder->program;
	struct rng *rng = &builder->rng;
	bool disorderly = rng_one_in(rng, DISORDER);
	unsigned int total = 0;
	int chosen = ARG_ABSENT, made;

	if (arg->optional && rng_one_in(rng, 2))
		return ARG_ABSENT;
	for (int i = 0; i < (int)program->nr_ops; i++) {
		if (i == user || builder->edit.places[i].task == TASK_DROPPED ||
		    !object_type_fits(program->ops[i].def->makes, arg->type))
			continue;
		if (pick_weighted(rng,
				  disorderly ?
					  WEIGHT_ALIVE :
					  object_weight(builder, i, &request),
				  &total))
			chosen = i;
	}
	if (!pick_weighted(rng, def->makes ? 3 : 1, &total))
		return chosen;
	made = make_object(builder, &request);
	return made == ARG_ABSENT ? chosen : made;
}

int build_op(struct builder *builder, const struct op_def *def,
	     struct place place, int object)
{
	struct op op = { .def = def };

	if (!def)
		return ARG_ABSENT;
	for_each_arg(i, def) {
		const struct arg_def *arg = &def->args[i];

		if (arg->kind != ARG_OBJECT) {
			op.args[i] = choose_value(&builder->rng, arg);
		} else if (object != ARG_ABSENT &&
			   object_type_suits(
				   builder->program->ops[object].def->makes,
				   arg->type)) {
			op.args[i] = object;
			object = ARG_ABSENT;
		} else {
			op.args[i] = choose_object(builder, def, arg, place,
						   ARG_ABSENT);
			if (op.args[i] == ARG_ABSENT && !arg->optional)
				return ARG_ABSENT;
		}
	}
	return edit_add(&builder->edit, &op, place);
}

static void tear_down(struct builder *builder, int object, struct place place,
		      unsigned int depth)
{
	const struct program *program = builder->program;

	if (find_destroyer(builder, object) != ARG_ABSENT)
		return;
	for (int i = (int)program->nr_ops - 1; depth < MAX_DEPTH && i >= 0; i--)
		if (program->ops[i].def->makes &&
		    op_uses(&program->ops[i], object) &&
		    !rng_one_in(&builder->rng, 8))
			tear_down(builder, i, place, depth + 1);
	build_op(builder,
		 choose_op_that(builder, OP_DESTROYS,
				program->ops[object].def->makes),
		 place, object);
}

void build_teardown(struct builder *builder, int object, struct place place)
{
	tear_down(builder, object, place, 0);
}
