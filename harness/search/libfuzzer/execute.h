/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Runs an input as cheaply as its terms allow: without stacks, without the shutdown, or
 * only up to a limit. It tells the parts of the search of each step that they need.
 */
#ifndef CQFUZZ_SEARCH_LIBFUZZER_EXECUTE_H
#define CQFUZZ_SEARCH_LIBFUZZER_EXECUTE_H

#include "run/run.h"
#include "search/libfuzzer/sources.h"

struct execute_settings {
	/* This is as in struct run_options. It sees only findings that have stacks. */
	bool (*is_known)(const struct finding *finding,
			 const struct program *program,
			 const struct run_result *so_far);
	/* The caller reads the stacks of runs that have no finding, too. */
	bool needs_stacks;
	bool may_put_seeds_off;
};

/* Call it after tuning_load(). */
void execute_configure(const struct execute_settings *wanted);

/*
 * Returns false if it has put the input off without running it. One that is cut short
 * is put off too, if it is worth another try.
 */
bool execute_input(const struct input *input, struct run_result *result);
/* Runs a program to its end, outside any search. */
void execute_in_full(const struct program *program, struct run_result *result);

#endif
