/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* A step of a run, named as a switch would name it. search/places.h makes these. */
#ifndef CQFUZZ_SIM_STEP_PLACE_H
#define CQFUZZ_SIM_STEP_PLACE_H

#include "sim/schedule.h"

struct step_place {
	/* With one of @others as its target, this preempts the actor here. */
	struct sim_switch at;
	actor_set others;
	/* As for the on_point hook of struct run_options. */
	const volatile void *object;
	uintptr_t site;
};

/* Adds a switch to @schedule, which must have room for it. */
static inline void place_add_switch(struct schedule *schedule,
				    const struct step_place *place,
				    enum actor to)
{
	schedule->switches[schedule->nr_switches] = place->at;
	schedule->switches[schedule->nr_switches++].to = to;
}

#endif
