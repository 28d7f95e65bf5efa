/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* The code under test, as the command line names it. */
#ifndef CQFUZZ_COMMAND_FRONT_CODE_H
#define CQFUZZ_COMMAND_FRONT_CODE_H

#include "command/front/patch.h"

struct code {
	/* Its folder in the cache. */
	const char *home;
	/* NULL for the reference core. */
	const char *tree;
	struct series series;
	bool coverage;
	bool threads;
	/* The list of known findings, or NULL. */
	const char *known;
	/* What saved programs say of it. */
	struct program_header header;
};

/* Exits with a message if the tree or a patch cannot be read. */
void code_open(struct code *code, const struct options *options);

/* "Linux 6.12.57 with fix.patch" */
const char *code_describe(const struct code *code);

#endif
