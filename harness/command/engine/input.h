/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The programs that the user names on the command line. A file that cannot be
 * read is reported, in the JSON too, and does not keep the others from running.
 */
#ifndef CQFUZZ_COMMAND_ENGINE_INPUT_H
#define CQFUZZ_COMMAND_ENGINE_INPUT_H

#include "command/options.h"
#include "report/report.h"

struct input {
	const char *path;
	/* The comments of @source point into it. */
	char *text;
	struct program program;
	struct program_source source;
};

/* Says what is wrong on stderr and returns NULL. */
struct input *input_load(const char *path, const struct options *options);
void input_free(struct input *input);

/* Calls @handle for each file on the command line; returns the worst code. */
enum exit_code
input_each(const struct options *options,
	   enum exit_code (*handle)(const struct input *input,
				    const struct options *options));

/* Tells whether @path is the very file that it was read from. */
bool input_is_at(const struct input *input, const char *path);

/* Tells the user something about the file, on stderr and in the JSON. */
void input_note(const struct input *input, const char *fmt, ...)
	PRINTF_LIKE(2, 3);

/*
 * Makes the report of a run of @input. Its finding is the new one, or else the known
 * one that the header names, or else the first.
 */
struct report input_report(const struct input *input,
			   const struct run_result *result);

#endif
