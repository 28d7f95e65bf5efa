// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * A depth-first search that runs the program anew for each schedule, as in
 * Musuvathi and Qadeer, "Iterative Context Bounding for Systematic Testing of
 * Multithreaded Programs" (PLDI 2007).
 *
 * Two prefixes are equivalent if they differ only in the order of steps that
 * share no object and no CPU, and of which at most one is in the harness.
 * Each actor carries a hash of all the steps that it
 * depends on, so equivalent prefixes have equal hashes. This holds for code
 * without data races, which ThreadSanitizer checks on the way.
 */
#include "search/enumerate.h"

#include <fnmatch.h>
#include <string.h>

#include "check/symbols.h"
#include "sim/control.h"
#include "base/raw.h"
#include "sim/strategy.h"

#define MAX_CHOICES (1U << 16)
#define OBJECT_SLOTS 256U
#define STATE_SLOTS (1U << 23)

/* A fork is a point of the current path at which several actors could run. */
struct fork {
	enum actor chosen;
	actor_set untried;
};

struct visit {
	uint32_t state_bits;
	/*
	 * These give the enumeration that came here, and its preemptions left.
	 */
	uint16_t epoch, left;
};

static struct enumeration *current;
static struct fork forks[MAX_CHOICES];
static unsigned int nr_forks;
static struct visit *visits;
static uint16_t epoch;

static struct {
	unsigned int depth, preemptions;
	uint64_t actors[NR_ACTORS], cpus[SIM_MAX_CPUS], harness, everything;
	/* Objects that share a slot depend on each other, which is safe. */
	uint64_t objects[OBJECT_SLOTS];
	struct next_step begun[NR_ACTORS];
	bool in_tested_code[NR_ACTORS];
} run;

static void start_run(struct rng *rng)
{
	memset(&run, 0, sizeof(run));
	current->last_was_skipped = false;
}

static void depend_on(uint64_t *resource, uint64_t *own)
{
	*own = random_mix(*own ^ *resource);
	*resource = *own;
}

static uint64_t all_actors(void)
{
	uint64_t sum = 0;

	for (enum actor actor = 0; actor < NR_ACTORS; actor++)
		sum += run.actors[actor];
	return sum;
}

static bool is_lock_or_atomic(enum sim_point point)
{
	/* work_pending() reads a bit that a worker clears at no point of its own. */
	if (point == POINT_TEST_BIT)
		return false;
	return (point >= POINT_READ_ONCE && point <= POINT_KMALLOC) ||
	       (point >= POINT_SPIN_LOCK && point <= POINT_RWSEM_UP) ||
	       point == POINT_RCU_LOCK;
}

/* Returns whether the code under test called this primitive directly. */
static bool is_in_tested_code(enum sim_point point)
{
	struct frame frames[SYMBOLS_MAX_FRAMES];
	const char *primitive = NULL;
	struct moment now;
	unsigned int count;

	if (!is_lock_or_atomic(point))
		return false;
	moment_capture(&now);
	count = symbols_expand(&now.stack, frames);
	for (const struct frame *frame = frames; frame < frames + count;
	     frame++) {
		if (frame->role != ROLE_PRIMITIVE &&
		    (primitive || frame->role > ROLE_MODEL))
			return frame->role == ROLE_TESTED;
		if (frame->role != ROLE_PRIMITIVE ||
		    !fnmatch("*.h", frame->file, 0))
			continue;
		/* A second primitive, such as a tasklet, is built on the first. */
		if (primitive && strcmp(primitive, frame->file) != 0)
			return false;
		primitive = frame->file;
	}
	return false;
}

static void step_ended(enum actor actor, const struct next_step *next,
		       enum step_footprint footprint)
{
	const struct next_step *step = &run.begun[actor];
	const uintptr_t object = (uintptr_t)(strategy_object_at(step->object) ?:
						     step->object);
	const bool ends_in_tested_code = is_in_tested_code(next->point);
	uint64_t *own = &run.actors[actor];

	*own = random_mix(*own + (run.everything ^ (actor + 1)));
	if (object)
		depend_on(&run.objects[random_mix(object) % OBJECT_SLOTS], own);
	if (footprint & STEP_TOUCHES_CPU)
		depend_on(&run.cpus[sim_cpu()], own);
	if (footprint & STEP_TOUCHES_HARNESS || !ends_in_tested_code ||
	    !run.in_tested_code[actor])
		depend_on(&run.harness, own);
	/* A poller wakes at any step that comes after its own. */
	if (footprint & STEP_TOUCHES_EVERYTHING || next->point == POINT_SLEEP) {
		*own = random_mix(all_actors());
		run.everything = *own;
	}
	run.begun[actor] = *next;
	run.in_tested_code[actor] = ends_in_tested_code;
}

/* Returns whether the search has been here with as many preemptions left. */
static bool is_revisit(enum actor running)
{
	const uint64_t state = random_mix(all_actors() + running);
	struct visit *visit = &visits[state % STATE_SLOTS];
	const struct visit here = { state >> 32, epoch,
				    current->bound - run.preemptions };

	if (visit->epoch == epoch && visit->state_bits == here.state_bits &&
	    visit->left >= here.left)
		return true;
	*visit = here;
	return false;
}

static void add_fork(enum actor running, actor_set runnable)
{
	struct fork *fork = &forks[nr_forks];

	current->too_long |= nr_forks == MAX_CHOICES;
	current->last_was_skipped = current->too_long ||
				    (current->skip_equivalent &&
				     is_revisit(running));
	if (current->last_was_skipped)
		sim_abandon();

	nr_forks++;
	fork->chosen = running != ACTOR_NONE ? running : first_actor(runnable);
	fork->untried = runnable & ~actor_bit(fork->chosen);
	if (running != ACTOR_NONE && run.preemptions == current->bound) {
		fork->untried = 0;
		current->bound_mattered = true;
	}
}

static enum actor pick(struct rng *rng, const struct choice *choice)
{
	const enum actor running = choice->runnable & actor_bit(choice->last) ?
					   choice->last :
					   ACTOR_NONE;
	enum actor chosen;

	if (run.depth == nr_forks)
		add_fork(running, choice->runnable);
	chosen = forks[run.depth++].chosen;
	run.preemptions += running != ACTOR_NONE && chosen != running;
	return chosen;
}

/*
 * A diversion counts as a preemption, and conflicts with every other step. A
 * migration is tried only where the code has asked which CPU it is on.
 */
static enum actor divert(diversion_set offered)
{
	enum actor chosen;

	if (!sim_cpu_was_read())
		offered &= diversion_bit(DIVERT_CPU) - 1;
	if (!offered)
		return ACTOR_NONE;
	if (run.preemptions == current->bound) {
		current->bound_mattered = true;
		return ACTOR_NONE;
	}
	if (run.depth == nr_forks) {
		current->too_long |= nr_forks == MAX_CHOICES;
		current->last_was_skipped = current->too_long;
		if (current->too_long)
			sim_abandon();
		/* This fork's members are the bits of a diversion_set. */
		forks[nr_forks++] = (struct fork){ ACTOR_NONE, offered };
	}
	chosen = forks[run.depth++].chosen;
	if (chosen == ACTOR_NONE)
		return ACTOR_NONE;
	run.preemptions++;
	run.everything =
		random_mix(all_actors() + run.depth * NR_ACTORS + chosen);
	run.actors[sim_self()] = run.everything;
	return DIVERT_CLOCK + chosen;
}

static const struct strategy enumerating = {
	.name = "enumerate",
	.start = start_run,
	.pick = pick,
	.step_ended = step_ended,
	.divert = divert,
};

static bool backtrack(void)
{
	struct fork *fork;

	while (nr_forks && !forks[nr_forks - 1].untried)
		nr_forks--;
	if (!nr_forks)
		return false;
	fork = &forks[nr_forks - 1];
	fork->chosen = first_actor(fork->untried);
	fork->untried &= fork->untried - 1;
	return true;
}

bool enumerate(struct enumeration *enumeration, struct program *program)
{
	if (!visits)
		visits = raw_reserve(STATE_SLOTS * sizeof(*visits));
	if (!++epoch)
		memset(visits, 0, STATE_SLOTS * sizeof(*visits));
	current = enumeration;
	nr_forks = 0;
	schedule_init(&program->schedule);
	program->schedule.strategy = &enumerating;
	do {
		const bool goes_on = enumeration->run(enumeration, program);

		enumeration->skipped += enumeration->last_was_skipped;
		enumeration->schedules += !enumeration->last_was_skipped;
		if (!goes_on || enumeration->too_long)
			return false;
	} while (backtrack());
	return true;
}
