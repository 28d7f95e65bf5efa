/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Up-to-date binaries of the code under test, from the cache or from make. */
#ifndef CQFUZZ_COMMAND_FRONT_BUILD_H
#define CQFUZZ_COMMAND_FRONT_BUILD_H

#include "command/front/code.h"

struct build {
	/* Holds the sources as they were built, and the binaries in "obj". */
	const char *root;
	/*
	 * This command's own links to the binaries. The symbolizer opens a
	 * binary by name, and another command may rebuild the one in "obj".
	 */
	const char *binaries;
	/* To run one of them with. */
	struct strings environment;
};

/* @names are "engine" or "fuzz-TARGET". Exits if they cannot be built. */
void build_make(struct build *build, const struct code *code,
		enum sanitizer sanitizer, const char *const *names);

/* "fuzz-TARGET" for each of @targets. */
struct strings build_names(const struct strings *targets);

#endif
