/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The generator and the mutator build programs from the same random pieces,
 * which this header declares. Each piece leaves the program valid, and takes
 * all its randomness from the builder, so a seed decides the result.
 */
#ifndef CQFUZZ_PROGRAM_BUILDER_H
#define CQFUZZ_PROGRAM_BUILDER_H

#include "program/edit.h"
#include "base/random.h"

/* An operation does one of these things with a type of object. */
enum op_role {
	OP_MAKES,
	OP_USES,
	OP_DESTROYS,
};

struct builder {
	struct program *program;
	struct rng rng;
	/* This counts the makers being built, each for the one before. */
	unsigned int depth;
	/* The caller begins this edit before anything that adds operations. */
	struct edit edit;
	/* These two are in the order of vocabulary()->ops. */
	const unsigned int *weights;
	bool left_out[VOCABULARY_MAX_OPS];
};

/*
 * Picks one of several items by weight in one pass: the caller keeps the last
 * item for which this is true. @total starts at 0.
 */
static inline bool pick_weighted(struct rng *rng, unsigned int weight,
				 unsigned int *total)
{
	*total += weight;
	return weight && rng_below(rng, *total) < weight;
}

/* choose_op.c */
void builder_init(struct builder *builder, struct program *program,
		  uint64_t seed);
/*
 * Leaves out some groups and operations, so that the rest meet more often. This
 * is swarm testing (Groce et al., 2012).
 */
void choose_swarm(struct builder *builder);
/* These five return NULL if the target has no such operation. */
const struct op_def *choose_op(struct builder *builder);
const struct op_def *choose_teardown(struct builder *builder);
const struct op_def *choose_reacher(struct builder *builder);
/* Picks an operation on @object that mostly does not destroy it. */
const struct op_def *choose_use(struct builder *builder, int object);
/* An object that is needed gets a maker even if the target names none. */
const struct op_def *choose_op_that(struct builder *builder, enum op_role role,
				    const struct object_type *type);
/* Says whether @have fits, and is not a handle of the wrong kind. */
bool object_type_suits(const struct object_type *have,
		       const struct object_type *want);

/* build_op.c. Each function returns ARG_ABSENT if there can be no object. */
int choose_value(struct rng *rng, const struct arg_def *arg);
/* This may add the object's maker. @user is the operation's index, if any. */
int choose_object(struct builder *builder, const struct op_def *def,
		  const struct arg_def *arg, struct place place, int user);
/*
 * Adds an operation and the makers that it needs, and returns its index.
 * @object, unless ARG_ABSENT, goes to the first argument that it suits.
 */
int build_op(struct builder *builder, const struct op_def *def,
	     struct place place, int object);
/* Destroys @object at @place, and usually what was made from it first. */
void build_teardown(struct builder *builder, int object, struct place place);

/* build_fault.c. No edit may be in progress. */
void build_fault(struct builder *builder);
unsigned int choose_nth(struct rng *rng);

/* mutations.c. The program must have an operation. */
void mutate_once(struct builder *builder);
/* Deletes up to @count operations if the program is getting long. */
void make_room(struct builder *builder, unsigned int count);
/* Says whether the operation at @index makes an object, and is not being dropped. */
static inline bool is_kept_object(const struct builder *builder,
				  unsigned int index)
{
	return builder->program->ops[index].def->makes &&
	       builder->edit.places[index].task != TASK_DROPPED;
}

/* Picks one such operation, or returns ARG_ABSENT. */
int any_object(struct builder *builder);
/* Picks a place for a new operation, now and then in a new task. */
struct place any_place(struct builder *builder);

#endif
