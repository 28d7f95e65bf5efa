/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Error paths that the search has yet to take. Many bugs are one failed call on
 * a rare path, which a random fault seldom hits. So whenever a run comes to a
 * fault site by a chain of calls that few runs have had, its program is queued
 * with a fault at just that visit.
 */
#ifndef CQFUZZ_SEARCH_LIBFUZZER_UNTRIED_FAULTS_H
#define CQFUZZ_SEARCH_LIBFUZZER_UNTRIED_FAULTS_H

#include "run/run.h"
#include "search/libfuzzer/kept.h"

struct untried_fault {
	/* The fault is to be added to this input. */
	struct kept input;
	struct fault fault;
	/* No fault has been tried on its path before. */
	bool is_first;
};

/* Queues the faults that are worth trying in @program, which has just given @result. */
void untried_faults_note(const struct program *program,
			 const struct run_result *result);

/* Takes one from the queue, or returns NULL. It lasts until the next call. */
const struct untried_fault *untried_faults_take(uint64_t seed);

#endif
