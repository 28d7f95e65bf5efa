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

/* Queues the faults that are worth trying in @program, which gave @result. */
void untried_faults_note(const struct program *program,
			 const struct run_result *result);

/* Makes @program the next one of the queue. Returns false if there is none. */
bool untried_faults_pick(struct program *program);

#endif
