/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The files that a series of patches changes, line by line, as they read after
 * it or before. This tells which lines are new and which look like code. Whether they were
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
	/* The brace that opens its function is on this line. Outside any, it is 0. */
	unsigned int function;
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

enum side {
	/* Seen from here, the lines that the series deletes are the added ones. */
	SIDE_BEFORE,
	SIDE_AFTER,
	NR_SIDES,
};

/* Reads a @series folder that has been built. The result is never freed. */
struct changed_file *changed_files_read(const char *series, enum side side,
					unsigned int *nr_files);

/* Returns the net change of the series, as one -p1 diff. */
char *changes_text(const char *series);
/* Returns the whole text of a changed file, or NULL if that side lacks it. */
char *changed_file_text(const char *series, enum side side, const char *path);

/* A statement that an #ifdef leaves out is code too, and certainly did not run. */
static inline bool holds_code(const struct source_line *line)
{
	return line->has_words && (line->is_compiled || line->is_in_function);
}

#endif
