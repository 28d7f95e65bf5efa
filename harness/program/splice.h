/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Copies operations of another program, the donor, into the one that is being edited. */
#ifndef CQFUZZ_PROGRAM_SPLICE_H
#define CQFUZZ_PROGRAM_SPLICE_H

#include "program/builder.h"

struct splice {
	struct builder *builder;
	const struct program *donor;
	/* The makers that a copy needs go here. */
	struct place makers_place;
	/*
	 * The two programs interact only if some of the donor's objects become this
	 * one's. This returns what stands for @object, or ARG_ABSENT to copy its maker.
	 */
	int (*adopt)(struct splice *splice, const struct op_def *user,
		     const struct arg_def *arg, int object);
	/* These say what stands for each of the donor's operations, once seen. */
	bool seen[PROGRAM_MAX_OPS];
	int copies[PROGRAM_MAX_OPS];
};

/* Returns what stands for the donor's operation at @index, or ARG_ABSENT. */
int splice_op(struct splice *splice, int index, struct place place);
/* Gives the copies the faults of their originals. Call it after the edit's commit. */
void splice_faults(const struct splice *splice, int first_copy);

#endif
