/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Turns a step of a plan into a call of a function of export/user/ or
 * export/kernel/. That is op_NAME(), or anytime_NAME() for a kernel operation that
 * can do without the device. Its parameters are named after the operation's
 * arguments, or are "made" for the object that it makes and "result" for what it
 * gave in the simulator. The choice x of the argument y is the constant Y_X. A
 * parameter of the type `const void *` is for an object that the call does not use.
 */
#ifndef CQFUZZ_COMMAND_FRONT_STEP_CALL_H
#define CQFUZZ_COMMAND_FRONT_STEP_CALL_H

#include "command/front/template.h"

enum space {
	SPACE_USER,
	SPACE_KERNEL,
	NR_SPACES,
};

struct step_scope {
	struct template templates[NR_SPACES];
	/* For each space, this maps the variable of each object to its type. */
	json_t *variables[NR_SPACES];
	/* This ends the name of each variable, to keep programs apart. */
	const char *suffix;
};

struct step_call {
	enum space space;
	/* This is NULL if there is no such call, and then @problem says why. */
	const char *text, *problem;
	/* These arguments have values that the function cannot pass on. */
	struct strings ignored;
};

/* Also adds the variable of the object that the step makes. */
struct step_call step_call(struct step_scope *scope, const json_t *step);

#endif
