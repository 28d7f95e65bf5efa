// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "search/libfuzzer/stall.h"

#include "sim/strategy.h"

#define NR_SITES (1U << 16)
/* A site gets a stall in its first runs, and then whenever their number doubles. */
#define FIRST_RUNS 8

static struct site {
	uint32_t runs, last_run;
} sites[NR_SITES];

static uint32_t this_run;
static bool is_stalled_run, next_is_stalled;

/* This is the rarest step of the run that is due for a stall, if @others is set. */
static struct {
	uint32_t runs;
	struct sim_switch place;
	actor_set others;
} rarest;
static struct program base;

void stall_begin_run(void)
{
	this_run++;
	rarest.others = 0;
	is_stalled_run = next_is_stalled;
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

void stall_note(uintptr_t address, const struct sim_switch *place,
		actor_set others)
{
	struct site *site = site_of(address, place->in.actor);

	if (!others || is_stalled_run || site->last_run == this_run)
		return;
	site->last_run = this_run;
	site->runs++;
	if (site->runs > FIRST_RUNS && site->runs & (site->runs - 1))
		return;
	if (!rarest.others || site->runs < rarest.runs)
		rarest = (typeof(rarest)){ site->runs, *place, others };
}

void stall_end_run(const struct program *program)
{
	if (rarest.others)
		program_copy(&base, program);
}

bool stall_take(struct program *program, uint64_t seed)
{
	struct schedule *schedule = &program->schedule;
	struct rng rng;

	if (!rarest.others || base.schedule.nr_switches == SIM_MAX_SWITCHES)
		return false;
	rng_seed(&rng, seed);
	rarest.place.to = pick_uniformly(&rng, rarest.others);
	rarest.others = 0;
	program_copy(program, &base);
	schedule->switches[schedule->nr_switches++] = rarest.place;
	next_is_stalled = true;
	return true;
}
