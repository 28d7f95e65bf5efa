/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The files that a series of patches changes, line by line, as they read after
 * it. This tells which lines are new and which look like code. Whether they were
 * compiled and whether they ran is for changed_lines.c to fill in.
 */
#ifndef CQFUZZ_COMMAND_FRONT_CHANGED_FILE_H
#define CQFUZZ_COMMAND_FRONT_CHANGED_FILE_H

#include "base/types.h"

struct source_line {
	const char *text;
	bool is_added;
	/* Lines were deleted just before this one, and nothing took their place. */
	bool follows_deletion;
	/* It has more than comments, punctuation and "else". */
	bool has_words;
	/* It lies in the body of a function, and is no preprocessor directive. */
	bool is_in_function;
	bool is_compiled, has_run;
};

struct changed_file {
	/* This is the path that the patches give, without its first folder. */
	const char *path;
	bool is_built;
	/* These count from 1. A file that was deleted has none. */
	struct source_line *lines;
	unsigned int nr_lines;
};

/* Reads changes.diff in the patched @stage. The result is never freed. */
struct changed_file *changed_files_read(const char *stage,
					unsigned int *nr_files);

#endif
