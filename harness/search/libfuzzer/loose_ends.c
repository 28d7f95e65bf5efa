// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "search/libfuzzer/loose_ends.h"

#include "base/random.h"
#include "run/boot.h"
#include "search/libfuzzer/costs.h"
#include "sim/sim.h"

#define NR_SITES (1U << 16)
/* A site's nth run is kept with a chance of this many in n. */
#define FIRST_RUNS 4

static struct site {
	uint32_t runs, last_run;
} sites[NR_SITES];

static uint32_t this_run;
/* This is the count of the rarest site that the run has left running. */
static uint32_t fewest_runs;
static struct kept_list waiting;

void loose_ends_begin_run(void)
{
	this_run++;
	fewest_runs = UINT32_MAX;
}

void loose_ends_note(uintptr_t site)
{
	struct site *seen;

	if (sim_self() < ACTOR_IRQ || !world_is_settling())
		return;
	seen = &sites[random_mix(site) % NR_SITES];
	seen->runs += seen->last_run != this_run;
	seen->last_run = this_run;
	if (seen->runs < fewest_runs)
		fewest_runs = seen->runs;
}

void loose_ends_end_run(const struct program *program)
{
	static struct rng rng;

	if (fewest_runs != UINT32_MAX &&
	    rng_below(&rng, fewest_runs) < FIRST_RUNS && costs_allow_last_run())
		kept_add(&waiting, program, costs_of_last_run());
}

const struct kept *loose_ends_take(void)
{
	return waiting.count ? &waiting.items[--waiting.count] : NULL;
}
