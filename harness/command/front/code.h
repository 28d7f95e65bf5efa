/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The code under test, as the command line names it: the reference core or a
 * Linux tree, with any patches and modules. The user's files are only read.
 */
#ifndef CQFUZZ_COMMAND_FRONT_CODE_H
#define CQFUZZ_COMMAND_FRONT_CODE_H

#include "command/options.h"

struct code {
	/* This folder in the cache holds its builds. */
	const char *home;
	/* This folder holds what only this command needs for this code. */
	const char *scratch;
	/* The Linux tree, or NULL for the reference core. */
	const char *tree;
	/* The scratch folder with the patched files and the modules, or NULL. */
	const char *series;
	bool coverage;
	bool threads;
	/* The list of known findings, or NULL. */
	const char *known;
	/* Saved programs name the code with this. */
	struct program_header header;
};

/* Exits with a message if the tree, a patch or a module cannot be used. */
void code_open(struct code *code, const struct options *options);

/* Returns a name such as "Linux 6.12.57 with fix.patch". */
const char *code_describe(const struct code *code);

/* Returns a copy with "?" for each byte that a terminal or JSON could not take. */
char *printable(const char *text);

#endif
