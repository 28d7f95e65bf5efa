/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Makes variants of a program for `cqfuzz run --search`. A fix shifts the steps
 * of a run, so a stored schedule may miss a race that is still there. A variant
 * keeps the operations and the device, and changes only the schedule and where
 * the faults fall.
 */
#ifndef CQFUZZ_SEARCH_VARY_H
#define CQFUZZ_SEARCH_VARY_H

#include "run/run.h"

#define VARY_MAX_PLACES 4096
#define VARY_MAX_VISITS 1024

/* This lists where a recent run could have switched actors or had a fault. */
struct switch_map {
	/* These are in the order of the run. Their @to is not used. */
	struct sim_switch places[VARY_MAX_PLACES];
	unsigned int nr_places;
	struct fault_visit visits[VARY_MAX_VISITS];
	unsigned int nr_visits;
};

/* Fills @switch_map from @result, whose run was traced and recorded. */
void switch_map_fill(struct switch_map *switch_map,
		     const struct run_result *result);

/* Changes @program's schedule, and returns whether it moved a fault too. */
bool vary_program(struct program *program, const struct switch_map *switch_map,
		  uint64_t seed);

#endif
