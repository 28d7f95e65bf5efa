/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * One operation while it runs: the objects that it has claimed, and the one
 * that it makes. world.c opens and closes a call, and objects.c keeps the
 * claims. Operations see only op.h.
 */
#ifndef CQFUZZ_RUN_CALL_H
#define CQFUZZ_RUN_CALL_H

#include "run/op.h"
#include "program/program.h"

/* The arguments, and the parents of each. */
#define MAX_CLAIMS 32

struct object;

struct claim {
	struct object *object;
	bool owned;
};

struct op_call {
	const struct op *op;
	/* What it makes, whether or not it makes anything. */
	struct object *result;
	bool entered;
	unsigned int nr_claims;
	struct claim claims[MAX_CLAIMS];
};

void objects_init(const struct program *program);
/* Waits for the makers of its arguments; false if one did not succeed. */
bool call_begin(struct op_call *call, const struct op *op);
void call_end(struct op_call *call);
/* The running actor is inside world_destroy_objects(). */
bool objects_being_destroyed(void);

#endif
