/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Builds of the code under test, each for one sanitizer. A build is always up to
 * date, and its binaries stay as they are for as long as this command runs.
 * scripts/build.sh does the work.
 */
#ifndef CQFUZZ_COMMAND_FRONT_BUILD_H
#define CQFUZZ_COMMAND_FRONT_BUILD_H

#include "command/front/code.h"
#include "command/front/process.h"

struct build {
	const struct code *code;
	/* The stage: the sources as they were built, with the binaries in "obj". */
	const char *root;
	/*
	 * This folder has this command's own links to the binaries. The
	 * symbolizer opens a binary by name, and another command may rebuild
	 * the one in "obj".
	 */
	const char *binaries;
	/* The binaries must be run with these variables. */
	struct strings environment;
};

/*
 * Each of @names is "fuzz-TARGET", or an engine as subsystems_engine() names it.
 * Exits if they do not build.
 */
void build_make(struct build *build, const struct code *code,
		enum sanitizer sanitizer, const char *const *names);

/* This does the same, but returns false in silence if they do not build. */
bool build_try(struct build *build, const struct code *code,
	       enum sanitizer sanitizer, const char *const *names);

/*
 * Builds the engine with the subsystems that it needs for the command in @words.
 * @input, unless it is 0, is the descriptor from which the file "-" is read.
 */
void build_make_engine(struct build *build, const struct code *code,
		       enum sanitizer sanitizer, const char *const *words,
		       const char *const *files, int input);

/* Returns "fuzz-TARGET" for each of @targets. */
struct strings build_names(const struct strings *targets);

/* Describes a run of the engine on @files, with the command and flags in @words. */
struct process build_engine(const struct build *build, const char *const *words,
			    const char *const *files);

#endif
