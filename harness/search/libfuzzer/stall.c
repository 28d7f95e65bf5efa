// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "search/libfuzzer/stall.h"

#include "search/libfuzzer/costs.h"
#include "sim/strategy.h"

#define NR_SITES (1U << 16)
/* A site gets a stall in its first runs, and then whenever their number doubles. */
#define FIRST_RUNS 8
#define MAX_QUEUED 16

static struct site {
	uint32_t runs, last_run;
} sites[NR_SITES];

static uint32_t this_run;
static bool is_noting, next_is_stalled;

/*
 * These are the stalls to try on @base. They are at each site that it was the
 * first to reach, or else at the rarest of its sites that is due.
 */
static struct stall {
	uint32_t runs;
	struct step_place place;
} queue[MAX_QUEUED];
static unsigned int nr_queued;
static struct program base;

void stall_begin_run(void)
{
	this_run++;
	is_noting = !next_is_stalled && !nr_queued;
	next_is_stalled = false;
}

/* Code that tasks run all the time may still be rare in a worker or interrupt. */
static struct site *site_of(uintptr_t site, enum actor actor)
{
	const unsigned int context = (actor >= ACTOR_ADAPTER) +
				     (actor >= ACTOR_SOFTIRQ) +
				     (actor >= ACTOR_WORKER);

	return &sites[random_mix(site * 4 + context) % NR_SITES];
}

void stall_note(const struct step_place *place)
{
	struct site *site = site_of(place->site, place->at.in.actor);

	if (!place->others || !is_noting || site->last_run == this_run)
		return;
	site->last_run = this_run;
	site->runs++;
	if (site->runs > FIRST_RUNS && site->runs & (site->runs - 1))
		return;
	if (nr_queued && site->runs < queue->runs)
		nr_queued = 0;
	if (!nr_queued || (site->runs == 1 && nr_queued < MAX_QUEUED))
		queue[nr_queued++] = (struct stall){ site->runs, *place };
}

void stall_end_run(const struct program *program)
{
	if (is_noting && nr_queued && queue->runs > 1 &&
	    !costs_allow_last_run())
		nr_queued = 0;
	if (is_noting && nr_queued)
		program_copy(&base, program);
}

bool stall_take(struct program *program, uint64_t seed)
{
	struct stall *stall;
	struct rng rng;

	if (base.schedule.nr_switches == SIM_MAX_SWITCHES)
		nr_queued = 0;
	if (!nr_queued)
		return false;
	stall = &queue[--nr_queued];
	rng_seed(&rng, seed);
	program_copy(program, &base);
	place_add_switch(&program->schedule, &stall->place,
			 pick_uniformly(&rng, stall->place.others));
	next_is_stalled = true;
	return true;
}
