// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * This file turns the run that a strategy chose into explicit switches, and
 * then removes all that the finding does not need.
 */
#include "program/shrinker.h"
#include "sim/strategy.h"

/* Work that is quadratic in the switches is done only on this many. */
#define FEW_SWITCHES 12

static void make_explicit(struct shrinker *shrinker, struct program *program)
{
	struct shrink_verdict verdict = run_oracle(shrinker, program, true);
	struct schedule before;

	if (!verdict.same || !verdict.recorded)
		return;
	schedule_copy(&before, &program->schedule);
	schedule_copy(&program->schedule, verdict.recorded);
	if (!reproduces(shrinker, program))
		schedule_copy(&program->schedule, &before);
}

/* Keeps the edited schedule if it has the finding, or else puts back @before. */
static bool keep_or_undo(struct shrinker *shrinker, struct program *program,
			 const struct schedule *before)
{
	if (reproduces(shrinker, program))
		return true;
	schedule_copy(&program->schedule, before);
	return false;
}

/* This works from the end, where a removal disturbs the least. */
static bool remove_chunks(struct shrinker *shrinker, struct program *program,
			  unsigned int size)
{
	struct schedule *schedule = &program->schedule, before;
	bool removed = false;

	for (unsigned int end = schedule->nr_switches; end;) {
		unsigned int first = end > size ? end - size : 0;

		schedule_copy(&before, schedule);
		schedule_remove(schedule, first, end - first);
		removed |= keep_or_undo(shrinker, program, &before);
		end = first;
	}
	return removed;
}

/* A switch away and the one back are often needless only together. */
static bool remove_pair(struct shrinker *shrinker, struct program *program)
{
	struct schedule *schedule = &program->schedule, before;

	if (schedule->nr_switches > FEW_SWITCHES)
		return false;
	schedule_copy(&before, schedule);
	for (unsigned int second = 1; second < before.nr_switches; second++) {
		for (unsigned int first = 0; first < second; first++) {
			schedule_remove(schedule, second, 1);
			schedule_remove(schedule, first, 1);
			if (keep_or_undo(shrinker, program, &before))
				return true;
		}
	}
	return false;
}

/* "x to y" and then "y to z" become "x to z". */
static bool join_switches(struct shrinker *shrinker, struct program *program)
{
	struct schedule *schedule = &program->schedule, before;
	struct sim_switch *switches = schedule->switches;
	bool removed = false;

	for (unsigned int i = schedule->nr_switches; i-- > 1;) {
		if (switches[i - 1].to == switches[i].to ||
		    switches[i - 1].in.actor == switches[i].to)
			continue;
		schedule_copy(&before, schedule);
		switches[i - 1].to = switches[i].to;
		schedule_remove(schedule, i, 1);
		removed |= keep_or_undo(shrinker, program, &before);
	}
	return removed;
}

void simplify_schedule(struct shrinker *shrinker, struct program *program)
{
	struct schedule *schedule = &program->schedule, before;

	schedule_copy(&before, schedule);
	if (schedule_is_seeded(schedule))
		make_explicit(shrinker, program);
	for (unsigned int size = schedule->nr_switches; size > 1; size /= 2)
		remove_chunks(shrinker, program, size);
	while (remove_chunks(shrinker, program, 1) ||
	       (has_budget(shrinker) && (join_switches(shrinker, program) ||
					 remove_pair(shrinker, program))))
		;
	if (schedule_is_seeded(&before) &&
	    schedule->nr_switches > before.nr_switches + SWITCHES_FOR_A_SEED)
		schedule_copy(schedule, &before);
}

static bool try_retargeted(struct shrinker *shrinker, unsigned int removed,
			   unsigned int changed, actor_set actors)
{
	for (enum actor to = 0; to < NR_ACTORS && has_budget(shrinker); to++) {
		struct schedule *schedule = &new_candidate(shrinker)->schedule;
		struct sim_switch *sw = &schedule->switches[changed];

		if (!(actors & actor_bit(to)) || to == sw->to ||
		    to == sw->in.actor)
			continue;
		sw->to = to;
		schedule_remove(schedule, removed, 1);
		if (try_candidate(shrinker))
			return true;
	}
	return false;
}

static bool retarget_one(struct shrinker *shrinker)
{
	const struct schedule *schedule = &shrinker->best.schedule;
	unsigned int count = schedule->nr_switches;
	actor_set actors = 0;

	if (count > FEW_SWITCHES)
		return false;
	for (unsigned int i = 0; i < count; i++)
		actors |= actor_bit(schedule->switches[i].to) |
			  actor_bit(schedule->switches[i].in.actor);
	for (unsigned int removed = 0; removed < count; removed++)
		for (unsigned int changed = 0; changed < count; changed++)
			if (removed != changed &&
			    try_retargeted(shrinker, removed, changed, actors))
				return true;
	return false;
}

void retarget_switches(struct shrinker *shrinker)
{
	while (retarget_one(shrinker))
		;
}
