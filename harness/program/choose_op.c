// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * This file picks the next operation, by the weights of the target and by which
 * objects the program already has.
 */
#include <string.h>

#include "program/builder.h"
#include "program/target.h"

#define ORDINARY_WEIGHT 10
/* An operation is this much likelier once its objects exist. */
#define READY_FACTOR 4
#define NR_KEPT_TYPES 256

static bool in_group(const struct op_def *def, const char *group)
{
	return def->group && group && !strcmp(def->group, group);
}

static unsigned int own_weight(const struct target *target,
			       const struct op_def *def)
{
	if (!def->run || !target_has_op(target, def))
		return 0;
	return def->weight ? def->weight : ORDINARY_WEIGHT;
}

/* An operation of weight 0 is picked only to make an object for another. */
static unsigned int target_op_weight(const struct target *target,
				     const struct op_def *def)
{
	unsigned int percent = target ? 0 : 100;

	for (const struct target_weight *row = target ? target->weights : NULL;
	     row && row->name; row++)
		if (!strcmp(row->name, "*") || !strcmp(row->name, def->name) ||
		    in_group(def, row->name))
			percent = row->percent;
	return own_weight(target, def) * percent;
}

/* Comparing names is slow, so this is kept while the target stays the same. */
struct op_odds {
	bool filled;
	const struct target *target;
	unsigned int weights[VOCABULARY_MAX_OPS];
	/* A group is known by the index of its first operation. */
	unsigned int groups[VOCABULARY_MAX_OPS];
};

static const struct op_odds *odds_of(const struct target *target)
{
	static struct op_odds odds;
	unsigned int total = 0;
	const struct vocabulary *words = vocabulary();

	if (odds.filled && odds.target == target)
		return &odds;
	odds.filled = true;
	odds.target = target;
	for (unsigned int i = 0; i < words->nr_ops; i++) {
		unsigned int first = 0;

		while (first < i &&
		       !in_group(words->ops[first], words->ops[i]->group))
			first++;
		odds.groups[i] = first;
		odds.weights[i] = target_op_weight(target, words->ops[i]);
		total += odds.weights[i];
	}
	/* A module that is a driver brings no operations of its own. */
	for (unsigned int i = 0; !total && i < words->nr_ops; i++)
		odds.weights[i] = target_op_weight(NULL, words->ops[i]);
	return &odds;
}

void builder_init(struct builder *builder, struct program *program,
		  uint64_t seed)
{
	builder->program = program;
	builder->depth = 0;
	rng_seed(&builder->rng, seed);
	builder->weights = odds_of(program->target)->weights;
	memset(builder->left_out, 0, sizeof(builder->left_out));
}

void choose_swarm(struct builder *builder)
{
	const struct op_odds *odds = odds_of(builder->program->target);
	unsigned int quarters_out = rng_below(&builder->rng, 4);
	uint64_t salt = rng_next(&builder->rng);
	bool any_left = false;

	for (unsigned int i = 0; i < vocabulary()->nr_ops; i++) {
		builder->left_out[i] =
			random_mix(salt + odds->groups[i]) % 3 == 0 ||
			rng_below(&builder->rng, 4) < quarters_out;
		any_left |= builder->weights[i] && !builder->left_out[i];
	}
	if (!any_left)
		memset(builder->left_out, 0, sizeof(builder->left_out));
}

/* A mutation asks this hundreds of times, so the answers are kept. */
static bool has_maker(const struct object_type *type)
{
	static const struct object_type *made[NR_KEPT_TYPES];
	const unsigned int slot = random_mix((uintptr_t)type) % NR_KEPT_TYPES;
	const struct vocabulary *words = vocabulary();

	for (unsigned int i = 0; made[slot] != type && i < words->nr_ops; i++)
		if (words->ops[i]->makes == type)
			made[slot] = type;
	return made[slot] == type;
}

/* A handle type that nothing makes stands for any handle. */
bool object_type_suits(const struct object_type *have,
		       const struct object_type *want)
{
	return have == want ||
	       (object_type_fits(have, want) && !has_maker(want));
}

static bool program_has(const struct program *program,
			const struct object_type *type)
{
	for (unsigned int i = 0; i < program->nr_ops; i++)
		if (program->ops[i].def->makes == type)
			return true;
	return false;
}

static unsigned int readiness(const struct program *program,
			      const struct op_def *def)
{
	const struct arg_def *first = &def->args[0];

	/* A bare maker is worth little: its users will call for it. */
	if (first->kind != ARG_OBJECT)
		return def->makes ? 1 : 2;
	if (program_has(program, first->type))
		return def->makes || def->destroys ? 2 : 2 * READY_FACTOR;
	return def->destroys ? 1 : 2;
}

const struct op_def *choose_op(struct builder *builder)
{
	const struct vocabulary *words = vocabulary();
	const struct op_def *chosen = NULL;
	unsigned int total = 0;

	for (unsigned int i = 0; i < words->nr_ops; i++) {
		const struct op_def *def = words->ops[i];

		if (builder->weights[i] && !builder->left_out[i] &&
		    pick_weighted(&builder->rng,
				  builder->weights[i] *
					  readiness(builder->program, def),
				  &total))
			chosen = def;
	}
	return chosen;
}

static const struct op_def *
choose_evenly(struct builder *builder, bool (*fits)(const struct op_def *def))
{
	const struct vocabulary *words = vocabulary();
	const struct op_def *chosen = NULL;
	unsigned int total = 0;

	for (unsigned int i = 0; i < words->nr_ops; i++)
		if (builder->weights[i] &&
		    pick_weighted(&builder->rng, fits(words->ops[i]), &total))
			chosen = words->ops[i];
	return chosen;
}

static bool tears_down(const struct op_def *def)
{
	return def->tears_down;
}

const struct op_def *choose_teardown(struct builder *builder)
{
	return choose_evenly(builder, tears_down);
}

static bool reaches_any(const struct op_def *def)
{
	return def->reaches_any;
}

const struct op_def *choose_reacher(struct builder *builder)
{
	return choose_evenly(builder, reaches_any);
}

static bool has_role(const struct op_def *def, enum op_role role,
		     const struct object_type *type)
{
	if (role == OP_MAKES)
		return object_type_suits(def->makes, type);
	for_each_object_arg(i, def)
		if ((role == OP_USES || (def->destroys && !i)) &&
		    object_type_suits(type, def->args[i].type))
			return true;
	return false;
}

const struct op_def *choose_op_that(struct builder *builder, enum op_role role,
				    const struct object_type *type)
{
	const struct vocabulary *words = vocabulary();
	const struct op_def *chosen = NULL;
	unsigned int total = 0;

	for (unsigned int i = 0; i < words->nr_ops; i++)
		if (builder->weights[i] &&
		    has_role(words->ops[i], role, type) &&
		    pick_weighted(&builder->rng, builder->weights[i], &total))
			chosen = words->ops[i];
	if (chosen || role != OP_MAKES)
		return chosen;
	for (unsigned int i = 0; i < words->nr_ops; i++)
		if (has_role(words->ops[i], role, type) &&
		    pick_weighted(&builder->rng,
				  own_weight(builder->program->target,
					     words->ops[i]),
				  &total))
			chosen = words->ops[i];
	return chosen;
}

const struct op_def *choose_use(struct builder *builder, int object)
{
	const struct object_type *type =
		builder->program->ops[object].def->makes;
	const struct op_def *def = choose_op_that(builder, OP_USES, type);

	return def && def->destroys ? choose_op_that(builder, OP_USES, type) :
				      def;
}
