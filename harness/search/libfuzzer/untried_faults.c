// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "search/libfuzzer/untried_faults.h"

#include "base/random.h"
#include "search/libfuzzer/costs.h"
#include "search/libfuzzer/tuning.h"

#define NR_PATHS (1U << 18)
#define MAX_QUEUED (1U << 15)
/* The cheapest of this many, drawn at random, is tried next. */
#define SAMPLE_SIZE 3

/* Under ThreadSanitizer a boot is slow, and it has no tasks to race with. */
#define TRIES_BOOT (!WATCHES_FOR_RACES)

/* Those whose paths have been tried before, in other programs, wait for the rest. */
static struct queue {
	unsigned int count;
	struct untried_fault items[MAX_QUEUED];
} first_tries, later_tries;

/* How many runs have had each path, and the last of them. */
static struct path {
	uint32_t runs, last_run;
} paths[NR_PATHS];
static uint32_t nr_runs;

static struct untried_fault taken;
/* The next run has @taken, or the last one calls for it once more, made sticky. */
static enum {
	NOT_TRYING,
	TRYING,
	STICKY_IS_DUE
} stage;

/*
 * What a failure leads to depends on the rest of the program, so a path is tried
 * in its 1st, 8th, 64th run and so on. Returns its queue if it is due in this one.
 */
static struct queue *queue_for(const struct fault_visit *visit)
{
	struct path *path = &paths[random_mix(visit->path) % NR_PATHS];
	const bool is_in_boot = visit->in.actor == ACTOR_INIT;

	if (path->last_run == nr_runs || (is_in_boot && !TRIES_BOOT))
		return NULL;
	path->last_run = nr_runs;
	if (++path->runs == 1)
		return &first_tries;
	/* Every boot is alike, and trying it again would show nothing new. */
	if (is_in_boot || path->runs & (path->runs - 1) ||
	    __builtin_ctz(path->runs) % 3)
		return NULL;
	return &later_tries;
}

/* Code that tries again, as an xarray does, fails only if the fault lasts. */
static bool was_retried(const struct fault *fault,
			const struct run_result *result)
{
	unsigned int visits = 0;

	for (unsigned int i = 0; i < result->nr_visits; i++)
		visits += result->visits[i].site == fault->site &&
			  anchor_equal(result->visits[i].in, fault->in);
	return visits > fault->nth && fault->in.actor != ACTOR_INIT;
}

/* A run that ends at a finding is not noted, and the next is then of some other input. */
static bool ends_with(const struct program *program, const struct fault *fault)
{
	const struct fault *last = &program->faults[program->nr_faults - 1];

	return program->nr_faults && last->site == fault->site &&
	       last->nth == fault->nth;
}

void untried_faults_note(const struct program *program,
			 const struct run_result *result)
{
	struct kept input = { 0 };

	if (stage == TRYING)
		stage = ends_with(program, &taken.fault) &&
					was_retried(&taken.fault, result) ?
				STICKY_IS_DUE :
				NOT_TRYING;
	if (program->nr_faults == PROGRAM_MAX_FAULTS)
		return;
	nr_runs++;
	for (unsigned int i = 0; i < result->nr_visits; i++) {
		const struct fault_visit *visit = &result->visits[i];
		struct queue *queue = queue_for(visit);

		if (!queue || queue->count == MAX_QUEUED)
			continue;
		if (!input.parts)
			input = kept_copy(program, costs_of_last_run());
		queue->items[queue->count++] = (struct untried_fault){
			.input = input,
			.fault = { .site = visit->site,
				   .in = visit->in,
				   .nth = fault_visit_nth(visit) },
			.is_first = queue == &first_tries,
		};
		if (visit->in.actor == ACTOR_INIT)
			queue->items[queue->count - 1].input.cost +=
				result->boot_steps;
	}
}

const struct untried_fault *untried_faults_take(uint64_t seed)
{
	struct queue *queue = first_tries.count ? &first_tries : &later_tries;
	struct untried_fault *cheapest = NULL;
	struct rng rng;

	if (stage == STICKY_IS_DUE) {
		stage = NOT_TRYING;
		taken.fault.sticky = true;
		return &taken;
	}
	if (!queue->count)
		return NULL;
	rng_seed(&rng, seed);
	for (unsigned int i = 0; i < SAMPLE_SIZE; i++) {
		struct untried_fault *each =
			&queue->items[rng_below(&rng, queue->count)];

		if (!cheapest || each->input.cost < cheapest->input.cost)
			cheapest = each;
	}
	taken = *cheapest;
	*cheapest = queue->items[--queue->count];
	stage = TRYING;
	return &taken;
}
