// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* This file takes a rival from other programs, and turns it on the victim's objects. */
#include "program/mutate.h"
#include "program/rival_task.h"
#include "program/splice.h"

/* Now and then the rival works on an object of its own, beside the victim's. */
#define APART_ONE_IN 6
/* An object that the victim names is so much likelier to be adopted than any other. */
#define NEAREST_WEIGHT 64
#define NEW_NUMBER_ONE_IN 6

struct borrower {
	/* This is first, so that its hook can find the rest. */
	struct splice splice;
	int victim;
	/* The program had so many operations before this loan. */
	int nr_own;
	/* These stand for one of the donor's objects already. */
	bool is_taken[PROGRAM_MAX_OPS];
	/* The victim needs each of these objects by a chain of so many arguments, or else 0. */
	uint16_t distance[PROGRAM_MAX_OPS];
};

static const struct op *own_op(const struct borrower *borrower, int index)
{
	return &borrower->splice.builder->program->ops[index];
}

static void measure_from(struct borrower *borrower, int index,
			 uint16_t distance)
{
	const struct op *op = own_op(borrower, index);

	for_each_object_arg(i, op->def) {
		const int object = op->args[i];

		if (object == ARG_ABSENT || borrower->distance[object])
			continue;
		borrower->distance[object] = distance;
		measure_from(borrower, object, distance + 1);
	}
}

/* What the two objects were made from then corresponds too. */
static void equate(struct borrower *borrower, int theirs, int own)
{
	struct splice *splice = &borrower->splice;
	const struct op *their_maker = &splice->donor->ops[theirs];
	const struct op *own_maker = own_op(borrower, own);

	if (splice->seen[theirs] || borrower->is_taken[own] ||
	    their_maker->def->makes != own_maker->def->makes)
		return;
	splice->seen[theirs] = borrower->is_taken[own] = true;
	splice->copies[theirs] = own;
	for_each_object_arg(i, their_maker->def)
		for_each_object_arg(j, own_maker->def)
			if (their_maker->args[i] != ARG_ABSENT &&
			    own_maker->args[j] != ARG_ABSENT)
				equate(borrower, their_maker->args[i],
				       own_maker->args[j]);
}

/* Returns what is to stand for the donor's @object, or ARG_ABSENT if it needs a copy. */
static int adopt_nearest(struct borrower *borrower, int object)
{
	struct builder *builder = borrower->splice.builder;
	const struct op *maker = &borrower->splice.donor->ops[object];
	unsigned int total = 0;
	int chosen = ARG_ABSENT;

	if (borrower->splice.seen[object])
		return borrower->splice.copies[object];
	/* Objects of two different parents have little to do with each other. */
	if (op_first_object(maker) != ARG_ABSENT &&
	    rng_one_in(&builder->rng, APART_ONE_IN))
		return ARG_ABSENT;
	for (int i = 0; i < borrower->nr_own; i++) {
		const unsigned int distance = borrower->distance[i];

		if (is_kept_object(builder, i) && !borrower->is_taken[i] &&
		    i != borrower->victim &&
		    own_op(borrower, i)->def->makes == maker->def->makes &&
		    pick_weighted(&builder->rng,
				  1 + (distance ? NEAREST_WEIGHT / distance :
						  0),
				  &total))
			chosen = i;
	}
	if (chosen != ARG_ABSENT)
		equate(borrower, object, chosen);
	return chosen;
}

static int adopt(struct splice *splice, const struct op_def *user,
		 const struct arg_def *arg, int object)
{
	return adopt_nearest((struct borrower *)splice, object);
}

static bool is_alike(const struct op *one, const struct op *other)
{
	if (one->def != other->def)
		return false;
	for_each_arg(i, one->def)
		if (one->def->args[i].kind != ARG_OBJECT &&
		    one->args[i] != other->args[i])
			return false;
	return true;
}

static bool is_done_already(const struct borrower *borrower,
			    const struct op *op)
{
	const struct place *places = borrower->splice.builder->edit.places;

	for (int i = 0; i < borrower->nr_own; i++)
		if (places[i].task != TASK_DROPPED &&
		    is_alike(op, own_op(borrower, i)))
			return true;
	return false;
}

/* What the donor did before the operation at @end may be why that took its path. */
static void copy_lead_up(struct borrower *borrower, int end)
{
	struct splice *splice = &borrower->splice;
	const bool may_repeat = rng_one_in(&splice->builder->rng, 3);

	for (int i = 0; i < end; i++) {
		const struct op *op = &splice->donor->ops[i];

		if (op->def->tears_down ||
		    (!may_repeat && is_done_already(borrower, op)))
			continue;
		if (!op->def->makes || adopt_nearest(borrower, i) == ARG_ABSENT)
			splice_op(splice, i, splice->makers_place);
	}
}

/*
 * The donor's choice of a QP's side, say, is as good as the other. A wide choice says
 * what the operation does, and so mostly stays.
 */
static void vary_settings(struct rng *rng, struct op *op)
{
	for_each_arg(i, op->def) {
		const struct arg_def *arg = &op->def->args[i];

		if (arg->kind != ARG_OBJECT &&
		    rng_one_in(rng, arg_nr_choices(arg) ?: NEW_NUMBER_ONE_IN))
			op->args[i] = choose_value(rng, arg);
	}
}

/* A program that keeps to the default of an option mostly does not depend on it. */
static void borrow_device_options(struct builder *builder,
				  const struct program *donor)
{
	const struct vocabulary *words = vocabulary();

	for (unsigned int i = 0; i < words->nr_device_options; i++)
		if (builder->program->device[i] ==
			    words->device_options[i]->arg.fallback &&
		    !rng_one_in(&builder->rng, 4))
			builder->program->device[i] = donor->device[i];
}

static void borrow(struct borrower *borrower, struct builder *builder,
		   int victim, const struct loan *loan)
{
	const struct op *op = &loan->donor->ops[loan->op];
	int copy;

	*borrower = (struct borrower){
		.splice = { .builder = builder,
			    .donor = loan->donor,
			    .makers_place = builder->edit.places[victim],
			    .adopt = adopt },
		.victim = victim,
		.nr_own = (int)builder->program->nr_ops,
	};
	borrower->splice.makers_place.rank--;
	measure_from(borrower, victim, 1);
	borrow_device_options(builder, loan->donor);

	/* The rival itself has the first pick of the objects. */
	for_each_object_arg(i, op->def)
		if (op->args[i] != ARG_ABSENT)
			adopt_nearest(borrower, op->args[i]);
	if (!rng_one_in(&builder->rng, 4))
		copy_lead_up(borrower, loan->op);
	copy = splice_op(&borrower->splice, loan->op, rival_place(builder));
	if (copy >= borrower->nr_own)
		vary_settings(&builder->rng, &builder->program->ops[copy]);
}

/*
 * If the rival has let go of an object too soon, that can now be destroyed under the
 * victim. The oldest go first, and those that are still in use refuse.
 */
static void try_to_destroy_all(struct builder *builder)
{
	const int count = (int)builder->program->nr_ops;

	for (int i = 0; i < count; i++) {
		const struct op *maker = &builder->program->ops[i];

		if (is_kept_object(builder, i) &&
		    op_first_object(maker) != ARG_ABSENT)
			build_op(builder,
				 choose_op_that(builder, OP_DESTROYS,
						maker->def->makes),
				 rival_place(builder), i);
	}
}

int program_borrow_rival(struct program *program, int victim,
			 const struct loan *loans, unsigned int count,
			 uint64_t seed)
{
	static struct borrower borrower;
	struct builder builder;
	bool keeps_faults;

	builder_init(&builder, program, seed);
	keeps_faults = rng_one_in(&builder.rng, 3);
	if (!keeps_faults)
		program->nr_faults = 0;
	victim = rival_task_begin(&builder, program_op_anchor(program, victim));
	edit_drop_from(&builder.edit, victim + 1);
	for (unsigned int i = 0; i < count; i++)
		borrow(&borrower, &builder, victim, &loans[i]);
	if (rng_one_in(&builder.rng, 3))
		try_to_destroy_all(&builder);
	edit_commit(&builder.edit);
	if (keeps_faults)
		splice_faults(&borrower.splice, borrower.nr_own);
	return rival_task_finish(&builder, victim);
}
