// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * Over a real driver, a run has hundreds of switches that cannot be deleted one by one,
 * since each renumbers the work items that the later ones name. Yet most findings need
 * only one or two actors to stall. This file looks for the long stalls of the run that
 * has the finding, and tries those alone, at the same code, under "schedule stall".
 */
#include "program/shrinker.h"
#include "sim/strategy.h"

/* This many are taken for their length, and as many for ending near the finding. */
#define NR_PER_RANKING 6
#define NR_STALLS (2 * NR_PER_RANKING)
/* Only the first few are tried in pairs. */
#define NR_PAIRED 6
/* The code of a stall may be passed often. Its last passes are tried, and its first. */
#define PASSES_ALONE 4
#define PASSES_IN_PAIR 2

struct ranked {
	struct site_stall stall;
	double score;
};

/* A task is always the same one, but any worker may get a work item. */
static enum actor kind_of(enum actor actor)
{
	static const enum actor firsts[] = { ACTOR_THREAD, ACTOR_RCU,
					     ACTOR_WORKER, ACTOR_SOFTIRQ,
					     ACTOR_IRQ,	   ACTOR_ADAPTER,
					     ACTOR_TASK,   ACTOR_INIT };
	const enum actor *first = firsts;

	while (actor < *first)
		first++;
	return *first;
}

static struct site_stall stall_at(const struct step_place *step, bool is_after)
{
	return (struct site_stall){ step->site, kind_of(step->at.in.actor),
				    is_after };
}

static bool stalls_equal(struct site_stall a, struct site_stall b)
{
	return a.site == b.site && a.kind == b.kind && a.is_after == b.is_after;
}

/* Keeps the best few, best first, each with its highest score. */
static void rank(struct ranked best[NR_PER_RANKING], struct ranked new)
{
	unsigned int at = 0;

	while (at < NR_PER_RANKING - 1 &&
	       !stalls_equal(best[at].stall, new.stall))
		at++;
	if (new.score <= best[at].score)
		return;
	for (; at && best[at - 1].score < new.score; at--)
		best[at] = best[at - 1];
	best[at] = new;
}

/* Returns their number. An actor stalls for each step that it could have taken. */
static unsigned int find_stalls(struct shrink_steps run,
				struct site_stall stalls[NR_STALLS])
{
	struct ranked latest[NR_PER_RANKING] = { 0 },
		      longest[NR_PER_RANKING] = { 0 };
	const struct step_place *previous[NR_ACTORS] = { 0 };
	unsigned int waited[NR_ACTORS] = { 0 }, count = 0;

	for (unsigned int i = 0; i < run.count; i++) {
		const struct step_place *step = &run.steps[i];
		const enum actor self = step->at.in.actor;
		const struct site_stall stall = stall_at(step, false);

		rank(longest, (struct ranked){ stall, waited[self] });
		rank(latest, (struct ranked){ stall, (double)waited[self] /
							     (run.count - i) });
		for_each_actor(other, step->others)
			waited[other]++;
		waited[self] = 0;
		previous[self] = step;
	}
	for (enum actor actor = 0; actor < NR_ACTORS; actor++)
		if (previous[actor])
			rank(latest,
			     (struct ranked){ stall_at(previous[actor], true),
					      waited[actor] / 2.0 });
	for (unsigned int i = 0; i < NR_STALLS; i++) {
		const struct ranked *next = i % 2 ? &longest[i / 2] :
						    &latest[i / 2];
		unsigned int same = 0;

		while (same < count && !stalls_equal(stalls[same], next->stall))
			same++;
		if (next->score > 0 && same == count)
			stalls[count++] = next->stall;
	}
	return count;
}

struct pass {
	struct step_place place;
	unsigned int index;
};

/* Returns how many it has found from the step @first on. The last comes first. */
static unsigned int find_passes(struct shrink_steps run, unsigned int first,
				struct site_stall stall, struct pass *passes,
				unsigned int most)
{
	const struct step_place *next[NR_ACTORS] = { 0 };
	unsigned int count = 0;

	for (unsigned int i = run.count; i-- > first;) {
		const struct step_place *step = &run.steps[i];
		const struct step_place *place =
			stall.is_after ? next[step->at.in.actor] : step;

		next[step->at.in.actor] = step;
		if (!place || !place->others ||
		    !stalls_equal(stall_at(step, stall.is_after), stall))
			continue;
		count += count < most;
		passes[count - 1] = (struct pass){ *place, place - run.steps };
	}
	return count;
}

/* Adds a switch for each of @stalls, or leaves the schedule as it was and fails. */
static bool place_stalls(struct shrinker *shrinker, struct program *program,
			 const struct site_stall *stalls, unsigned int count,
			 unsigned int first_step)
{
	const bool is_alone = count + program->schedule.nr_switches == 1;
	struct pass passes[PASSES_ALONE];
	unsigned int nr_passes;

	if (!count)
		return reproduces(shrinker, program);
	nr_passes = find_passes(list_steps(shrinker, program), first_step,
				*stalls, passes,
				is_alone ? PASSES_ALONE : PASSES_IN_PAIR);
	for (const struct pass *pass = passes; pass < passes + nr_passes;
	     pass++) {
		actor_set targets = pass->place.others;

		/* Who goes first seldom matters, since all will have their turn. */
		for (int tries = 1 + is_alone; tries && targets;
		     tries--, targets &= targets - 1) {
			place_add_switch(&program->schedule, &pass->place,
					 first_actor(targets));
			if (place_stalls(shrinker, program, stalls + 1,
					 count - 1, pass->index + 1))
				return true;
			program->schedule.nr_switches--;
		}
	}
	return false;
}

static bool reproduces_with(struct shrinker *shrinker,
			    const struct site_stall *stalls, unsigned int count)
{
	struct schedule *schedule = &shrinker->candidate.schedule;

	schedule_init(schedule);
	schedule->strategy = &stall_strategy;
	return place_stalls(shrinker, &shrinker->candidate, stalls, count, 0);
}

bool reproduces_stalled(struct shrinker *shrinker)
{
	return shrinker->best.schedule.strategy == &stall_strategy &&
	       has_budget(shrinker) &&
	       reproduces_with(shrinker, shrinker->stalls, shrinker->nr_stalls);
}

static bool try_stalls(struct shrinker *shrinker, struct site_stall first,
		       struct site_stall second, unsigned int count)
{
	shrinker->stalls[0] = first;
	shrinker->stalls[1] = second;
	shrinker->nr_stalls = count;
	return reproduces_with(shrinker, shrinker->stalls, count) &&
	       accept_if_cheaper(shrinker);
}

void reduce_to_stalls(struct shrinker *shrinker)
{
	const struct program *program = new_candidate(shrinker);
	const uint64_t spent = shrinker->spent;
	struct site_stall stalls[NR_STALLS];
	unsigned int count;
	bool is_done = false;

	if (!shrinker->oracle->list_steps ||
	    shrinker->nr_ops_at_stalls == program->nr_ops ||
	    (!schedule_is_seeded(&program->schedule) &&
	     program->schedule.nr_switches <= READABLE_SWITCHES))
		return;
	shrinker->nr_ops_at_stalls = program->nr_ops;
	count = find_stalls(list_steps(shrinker, program), stalls);
	for (unsigned int i = 0; i < count && !is_done; i++)
		is_done = try_stalls(shrinker, stalls[i], stalls[i], 1);
	count = count < NR_PAIRED ? count : NR_PAIRED;
	for (unsigned int i = 0; i < count * count && !is_done; i++)
		is_done = try_stalls(shrinker, stalls[i / count],
				     stalls[i % count], 2);
	/* Its cost is bounded, and is not to starve the passes that follow. */
	shrinker->spent = spent;
}
