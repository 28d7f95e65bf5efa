/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Shared by the executor's files, and by nobody else. */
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
