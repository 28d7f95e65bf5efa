/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Keeps a few slow programs from taking most of a search. Over a real driver, one
 * can take as many steps as a hundred others, and so do its variants.
 */
#ifndef CQFUZZ_SEARCH_LIBFUZZER_COSTS_H
#define CQFUZZ_SEARCH_LIBFUZZER_COSTS_H

#include "run/run.h"

/* A run costs about so many steps before it takes any. */
#define STEPS_TO_START 200

bool program_has_boot_fault(const struct program *program);

/* A program's cost is the steps that a variant of it is likely to take. */
void costs_note_run(const struct program *program,
		    const struct run_result *result);
/* The costs of the programs that reach new code say what is usual for this target. */
void costs_note_pioneer(unsigned int cost);
unsigned int costs_usual(void);
/* Making so many programs, to run the best of them, takes less time than that run. */
unsigned int costs_nr_candidates(void);

/*
 * Says whether the search goes on with a program of this @cost. One that costs n
 * times the usual is allowed once in n times, so that each gets the same time.
 */
bool costs_allow(unsigned int cost);
bool costs_allow_last_run(void);

/* Returns the steps after which a variant of a program of this @cost counts as slow. */
unsigned int costs_limit(unsigned int cost);
unsigned int costs_of_last_run(void);

#endif
