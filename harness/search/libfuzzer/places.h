/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Names each step of a run as a switch would, so that a later run can stop there. */
#ifndef CQFUZZ_SEARCH_LIBFUZZER_PLACES_H
#define CQFUZZ_SEARCH_LIBFUZZER_PLACES_H

#include "sim/schedule.h"

struct step_place {
	/* With one of @others as its target, this preempts the actor here. */
	struct sim_switch at;
	actor_set others;
	/* As for the on_point hook of struct run_options. */
	const volatile void *object;
	uintptr_t site;
};

void places_begin_run(void);
/* Call it once for each point of the run. The result lasts until the next call. */
const struct step_place *place_of_step(enum sim_point point,
				       const volatile void *object,
				       uintptr_t site);

/* Adds a switch to @schedule, which must have room for it. */
void place_add_switch(struct schedule *schedule, const struct step_place *place,
		      enum actor to);

#endif
