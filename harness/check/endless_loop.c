// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "check/endless_loop.h"

#include <string.h>

#include "check/finding_list.h"
#include "check/symbols.h"
#include "sim/sched.h"

#define TURNS_PER_CHECK (1U << 16)
/* A step may take 16 million turns. Real ones take a few thousand at most. */
#define MAX_TURNS (1U << 24)
/* After that, this many more turns are watched to see which loop goes on. */
#define TURNS_WATCHED (1U << 20)

/* With real threads, several actors run kernel code at once. */
_Thread_local unsigned int endless_loop_countdown = TURNS_PER_CHECK;
static _Thread_local struct {
	uint64_t step;
	unsigned int turns;
	/* These describe the outermost loop that has been seen to turn. */
	uintptr_t frame;
	unsigned int nr_inlined;
	struct moment where;
	/* This cache of addresses spares most look-ups of symbols. */
	uintptr_t seen[251];
} loop;

/* Threads outlive a run, so the steps of each run are numbered apart. */
static uint64_t first_step;

void endless_loop_reset(void)
{
	first_step += 1ULL << 32;
	endless_loop_countdown = TURNS_PER_CHECK;
}

/*
 * The endless loop may call functions with loops that do end. Its own function
 * is the one with the highest stack frame, and there the fewest inlined calls.
 */
static void watch_turn(uintptr_t pc, uintptr_t frame)
{
	const struct call_stack here = { 1, { pc } };
	uintptr_t *seen = &loop.seen[pc % COUNT_OF(loop.seen)];
	struct frame frames[SYMBOLS_MAX_FRAMES];
	unsigned int nr_inlined;

	if (frame < loop.frame || (frame == loop.frame && *seen == pc))
		return;
	*seen = pc;
	nr_inlined = symbols_expand(&here, frames);
	if (frame == loop.frame && nr_inlined >= loop.nr_inlined)
		return;
	loop.frame = frame;
	loop.nr_inlined = nr_inlined;
	moment_capture_at(&loop.where, pc, frame);
}

static void over_budget(uintptr_t pc, uintptr_t frame)
{
	struct finding *finding;

	if (!sim_in_run())
		return;
	if (loop.turns == MAX_TURNS) {
		loop.frame = 0;
		memset(loop.seen, 0, sizeof(loop.seen));
	}
	watch_turn(pc, frame);
	if (loop.turns < MAX_TURNS + TURNS_WATCHED)
		return;
	finding = finding_begin(
		"livelock", 0,
		"this loop never ends, and has no lock, atomic or wait at which anyone else could run");
	finding_add_party(finding, &loop.where, "kept going by");
	finding_submit(finding, SIGNED_BY_FIRST);
	sim_abandon();
}

/* It reads @sim directly, since with real threads a call takes the big lock. */
void endless_loop_check(void)
{
	const uint64_t step = first_step + sim.steps;

	if (loop.step != step) {
		loop.step = step;
		loop.turns = 0;
	}
	if (loop.turns >= MAX_TURNS)
		over_budget((uintptr_t)__builtin_return_address(0) - 1,
			    *(const uintptr_t *)__builtin_frame_address(0));
	endless_loop_countdown = loop.turns < MAX_TURNS ? TURNS_PER_CHECK : 1;
	loop.turns += endless_loop_countdown;
}
