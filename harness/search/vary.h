/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Variants of a program that keep its operations and its device. */
#ifndef CQFUZZ_SEARCH_VARY_H
#define CQFUZZ_SEARCH_VARY_H

#include "run/run.h"

#define VARY_MAX_PLACES 4096
#define VARY_MAX_VISITS 1024

/* Where switches and faults can go, as seen in a recent run. */
struct switch_map {
	/* In the order of the run; @to is not used. */
	struct sim_switch places[VARY_MAX_PLACES];
	unsigned int nr_places;
	struct fault_visit visits[VARY_MAX_VISITS];
	unsigned int nr_visits;
};

/* @result is of a run that was traced and recorded. */
void vary_survey(struct switch_map *switch_map,
		 const struct run_result *result);

/* Changes @program's schedule, and returns whether it moved a fault too. */
bool vary_program(struct program *program, const struct switch_map *switch_map,
		  uint64_t seed);

#endif
