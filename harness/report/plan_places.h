/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* What plan.c and plan_places.c share. A position is an index into the trace. */
#ifndef CQFUZZ_REPORT_PLAN_PLACES_H
#define CQFUZZ_REPORT_PLAN_PLACES_H

#include "check/symbols.h"
#include "report/plan.h"

#define PLAN_MAX_PLACES 12
#define PLAN_WIDE_PLACES 2
#define PLAN_NOWHERE UINT32_MAX

enum place_type {
	/* The actor was preempted here. */
	PLACE_DELAY,
	/* Work that a real kernel would begin at once waited for other steps. */
	PLACE_LATE_START,
	/* One side of a data race waits here for the other. */
	PLACE_ACCESS,
	PLACE_FAULT,
	/*
	 * Every pass stalls for a while. An attempt uses one such place in place of all
	 * delays, for a kernel that does not pass the lines as the simulator did.
	 */
	PLACE_WIDE,
};

struct plan_place {
	enum place_type type;
	struct frame site;
	struct anchor in;
	/* It is armed before @armed, strikes at @reached, and ends before @released. */
	unsigned int armed, reached, released;
	/* The event that passes its line at that time is here. */
	unsigned int passed;
	/* For a wide place, this is the attempt that uses it. */
	unsigned int pass;
};

struct plan {
	const struct report *report;
	const struct trace_event *events;
	unsigned int nr_events;
	/* This is set at each position at which a step begins. */
	bool *begins_step;
	struct plan_place places[PLAN_MAX_PLACES + PLAN_WIDE_PLACES];
	unsigned int nr_places, nr_dropped;
	json_t *needs;
};

static inline bool runs_steps(enum actor actor)
{
	return actor < ACTOR_ADAPTER;
}

/* Returns the innermost line of a .c file of the tree. Its file may be NULL. */
struct frame plan_site(const struct call_stack *stack);

/* Returns the kind of finding that a real kernel would make of @finding. */
const char *plan_kind(const struct finding *finding);

/* Fills in the places, and adds to the needs. */
void plan_find_places(struct plan *plan);

#endif
