/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Random pieces of programs, for the generator and the mutator. */
#ifndef CQFUZZ_PROGRAM_BUILDER_H
#define CQFUZZ_PROGRAM_BUILDER_H

#include "program/draft.h"
#include "base/random.h"

/* What an operation does with a type of object. */
enum op_role {
	OP_MAKES,
	OP_USES,
	OP_DESTROYS,
};

struct builder {
	struct program *program;
	struct rng rng;
	/* How many makers are being built, each for the one before. */
	unsigned int depth;
	/* Opened by the caller around anything that adds operations. */
	struct draft draft;
	/* These two are in the order of vocabulary()->ops. */
	const unsigned int *weights;
	bool left_out[VOCABULARY_MAX_OPS];
};

/*
 * A weighted draw in one pass: keep the last item for which this is true.
 * @total starts at 0.
 */
static inline bool draw(struct rng *rng, unsigned int weight,
			unsigned int *total)
{
	*total += weight;
	return weight && rng_below(rng, *total) < weight;
}

/* choose_op.c */
void builder_init(struct builder *builder, struct program *program,
		  uint64_t seed);
/* Swarm testing (Groce et al., 2012): leaves out some groups and operations. */
void choose_swarm(struct builder *builder);
/* Each of these is NULL if the target has no such operation. */
const struct op_def *choose_op(struct builder *builder);
/* An object that is needed gets a maker even if the target names none. */
const struct op_def *choose_op_that(struct builder *builder, enum op_role role,
				    const struct object_type *type);
/* Fits, and is not a handle of the wrong kind. */
bool object_type_suits(const struct object_type *have,
		       const struct object_type *want);

/* build_op.c. Objects are ARG_ABSENT if there can be none. */
int choose_value(struct rng *rng, const struct arg_def *arg);
/* May add the object's maker. @user is the index of the operation, if any. */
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

/* build_fault.c; the draft must be closed. */
void build_fault(struct builder *builder);
unsigned int choose_nth(struct rng *rng);

/* mutations.c; the program must have an operation. */
void mutate_once(struct builder *builder);
/* Deletes up to @count operations if the program is getting long. */
void make_room(struct builder *builder, unsigned int count);
/* Now and then in a new task. */
struct place any_place(struct builder *builder);

#endif
