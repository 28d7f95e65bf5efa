// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "search/vary.h"

#include <string.h>

#include "program/mutate.h"
#include "base/random.h"

#define MAX_EDITS 3

void switch_map_fill(struct switch_map *switch_map,
		     const struct run_result *result)
{
	static unsigned int seen[NR_ACTORS][NR_POINTS];

	switch_map->nr_places = 0;
	for (unsigned int i = 0;
	     i < result->nr_events && switch_map->nr_places < VARY_MAX_PLACES;
	     i++) {
		const struct trace_event *event = &result->events[i];
		enum actor actor = event->when.at.actor;

		if (event->kind != TRACE_POINT)
			continue;
		if (event->point == POINT_BEGIN)
			memset(seen[actor], 0, sizeof(seen[actor]));
		switch_map->places[switch_map->nr_places++] =
			(struct sim_switch){
				.in = event->when.at,
				.point = event->point,
				.nth = ++seen[actor][event->point],
			};
	}

	switch_map->nr_visits = 0;
	for (unsigned int i = 0; i < result->nr_visits && i < VARY_MAX_VISITS;
	     i++)
		switch_map->visits[switch_map->nr_visits++] = result->visits[i];
}

/*
 * Picks a scheduling point, from the same operation, interrupt or work item as
 * @near if that is given and still has any.
 */
static struct sim_switch pick_place(const struct switch_map *switch_map,
				    const struct anchor *near, struct rng *rng)
{
	unsigned int choice = rng_below(rng, switch_map->nr_places);
	unsigned int matches = 0;

	for (unsigned int i = 0; near && i < switch_map->nr_places; i++)
		if (switch_map->places[i].in.actor == near->actor &&
		    switch_map->places[i].in.unit == near->unit &&
		    rng_one_in(rng, ++matches))
			choice = i;
	return switch_map->places[choice];
}

/* A fix moves the window along its operation, so the switch has to follow. */
static void move_switch(struct sim_switch *sw,
			const struct switch_map *switch_map, struct rng *rng)
{
	enum actor to = sw->to;

	*sw = pick_place(switch_map, &sw->in, rng);
	sw->to = to;
}

/* A narrower window needs one more switch, most likely near an existing one. */
static void add_switch(struct schedule *schedule,
		       const struct switch_map *switch_map, struct rng *rng)
{
	const struct anchor *near = NULL;
	struct sim_switch added;

	if (schedule->nr_switches && rng_one_in(rng, 2))
		near = &schedule->switches[rng_below(rng,
						     schedule->nr_switches)]
				.in;
	added = pick_place(switch_map, near, rng);
	added.to = pick_place(switch_map, NULL, rng).in.actor;
	if (added.to != added.in.actor &&
	    schedule->nr_switches < SIM_MAX_SWITCHES)
		schedule->switches[schedule->nr_switches++] = added;
}

static void edit_switches(struct schedule *schedule,
			  const struct switch_map *switch_map, struct rng *rng)
{
	struct sim_switch *sw =
		&schedule->switches[rng_below(rng, schedule->nr_switches)];

	if (!schedule->nr_switches || rng_one_in(rng, 3))
		add_switch(schedule, switch_map, rng);
	else if (rng_one_in(rng, 6))
		*sw = schedule->switches[--schedule->nr_switches];
	else
		move_switch(sw, switch_map, rng);
}

static bool move_fault(struct fault *fault, const struct switch_map *switch_map,
		       struct rng *rng)
{
	unsigned int matches = 0;

	for (unsigned int i = 0; i < switch_map->nr_visits; i++) {
		const struct fault_visit *visit = &switch_map->visits[i];

		/* The many visits in init have no bearing on the tasks. */
		if ((visit->in.actor == ACTOR_INIT) !=
		    (fault->in.actor == ACTOR_INIT))
			continue;
		if (visit->site == fault->site && rng_one_in(rng, ++matches)) {
			fault->in = visit->in;
			fault->nth = visit->nth;
		}
	}
	return matches;
}

static void vary_schedule(struct program *program,
			  const struct switch_map *switch_map, struct rng *rng)
{
	struct schedule *schedule = &program->schedule;
	unsigned int nr_switches = schedule->nr_switches;
	static struct schedule near;

	if (rng_one_in(rng, 2) || !switch_map->nr_places) {
		program_reschedule(program, rng_next(rng));
		return;
	}

	for (unsigned int i = rng_below(rng, MAX_EDITS) + 1; i--;)
		edit_switches(schedule, switch_map, rng);
	if (!nr_switches || !rng_one_in(rng, 3))
		return;

	/* The switches stay, and a strategy decides everything else. */
	schedule_copy(&near, schedule);
	program_reschedule(program, rng_next(rng));
	near.strategy = schedule->strategy;
	near.seed = schedule->seed;
	schedule_copy(schedule, &near);
}

bool vary_program(struct program *program, const struct switch_map *switch_map,
		  uint64_t seed)
{
	struct rng rng;

	rng_seed(&rng, seed);
	vary_schedule(program, switch_map, &rng);
	if (!program->nr_faults || rng_one_in(&rng, 2))
		return false;
	return move_fault(&program->faults[rng_below(&rng, program->nr_faults)],
			  switch_map, &rng);
}
