/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * A log of the current run's steps, from which the known list tells whether a
 * finding came about in the known way. A full trace would slow the search down
 * several times, so this keeps only the kinds of step that the list asks for.
 */
#ifndef CQFUZZ_SEARCH_STEP_LOG_H
#define CQFUZZ_SEARCH_STEP_LOG_H

#include "sim/trace.h"

struct logged_step {
	enum sim_point point;
	uintptr_t object;
	struct moment when;
};

/* From now on, steps at this kind of point are logged with their stacks. */
void step_log_want(enum sim_point point);
/* From now on, the log can answer step_log_held_spinlock(). */
void step_log_want_spinlocks(void);

void step_log_begin_run(void);
/* This serves as the on_point hook of struct run_options. */
void step_log_note(enum sim_point point, const volatile void *object,
		   uintptr_t site);

/* Returns the steps so far, oldest first. */
const struct logged_step *step_log(unsigned int *nr_steps);
/* Returns whether the actor of @when held any spinlock in that step. */
bool step_log_held_spinlock(const struct moment *when);

#endif
