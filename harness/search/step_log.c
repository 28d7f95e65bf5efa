// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "search/step_log.h"

#include "base/raw.h"
#include "check/blocks.h"
#include "sim/control.h"

/* Only a livelock comes near this. */
#define MAX_STEPS (1U << 20)

static enum detail {
	NOT_LOGGED,
	WITHOUT_STACK,
	WITH_STACK,
} details[NR_POINTS];

static struct logged_step *steps;
static unsigned int count;

static void want(enum sim_point point, enum detail detail)
{
	if (!steps)
		steps = raw_reserve(MAX_STEPS * sizeof(*steps));
	if (details[point] < detail)
		details[point] = detail;
}

void step_log_want(enum sim_point point)
{
	want(point, WITH_STACK);
}

void step_log_want_spinlocks(void)
{
	want(POINT_SPIN_LOCK, WITHOUT_STACK);
	want(POINT_SPIN_UNLOCK, WITHOUT_STACK);
}

void step_log_begin_run(void)
{
	raw_trim(steps, 0, count * sizeof(*steps));
	count = 0;
}

void step_log_note(enum sim_point point, const volatile void *object,
		   uintptr_t site)
{
	struct logged_step *step;

	if (details[point] == NOT_LOGGED || count == MAX_STEPS)
		return;
	step = &steps[count++];
	step->point = point;
	step->object = (uintptr_t)object;
	/* Conditions look only at the stacks of steps on the heap. */
	if (details[point] == WITH_STACK && heap_block_at(step->object)) {
		moment_capture(&step->when);
		return;
	}
	step->when.at = sim_anchor();
	step->when.step = sim_steps();
	step->when.stack.depth = 0;
}

const struct logged_step *step_log(unsigned int *nr_steps)
{
	*nr_steps = count;
	return steps;
}

bool step_log_held_spinlock(const struct moment *when)
{
	int held = 0;

	for (unsigned int i = 0; i < count && steps[i].when.step <= when->step;
	     i++)
		if (steps[i].when.at.actor == when->at.actor)
			held += (steps[i].point == POINT_SPIN_LOCK) -
				(steps[i].point == POINT_SPIN_UNLOCK);
	return held > 0;
}
