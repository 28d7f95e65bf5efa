// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * This file models completions. complete() is one step, so a waiter may free
 * the completion as soon as its wait returns, as Linux allows.
 */
#include <linux/completion.h>
#include <linux/sched.h>

#include "check/heap.h"
#include "kernel/clock.h"
#include "kernel/context.h"
#include "kernel/task.h"

#define DONE_FOR_ALL UINT_MAX

void complete(struct completion *x)
{
	sim_point(POINT_COMPLETE, x);
	sim_release(x);
	if (x->done != DONE_FOR_ALL)
		x->done++;
	sim_wake(x);
}

void complete_all(struct completion *x)
{
	sim_point(POINT_COMPLETE, x);
	sim_release(x);
	x->done = DONE_FOR_ALL;
	sim_wake(x);
}

static bool consume(struct completion *x)
{
	if (!x->done)
		return false;
	if (x->done != DONE_FOR_ALL)
		x->done--;
	sim_acquire(x);
	return true;
}

/* Returns the jiffies left (at least 1), 0 on a timeout, or -ERESTARTSYS. */
static long wait_until_done(struct completion *x, long timeout,
			    unsigned int state)
{
	kernel_might_sleep("wait_for_completion()");
	sim_point(POINT_WAIT, x);
	while (!consume(x)) {
		if (task_is_interrupted(state))
			return -ERESTARTSYS;
		if (!timeout)
			return 0;
		task_heed_signals(state);
		timeout = clock_wait(x, "a completion", timeout);
		task_heed_signals(TASK_RUNNING);
		heap_check(x);
	}
	return timeout ?: 1;
}

void wait_for_completion(struct completion *x)
{
	wait_until_done(x, MAX_SCHEDULE_TIMEOUT, TASK_UNINTERRUPTIBLE);
}

int wait_for_completion_interruptible(struct completion *x)
{
	return wait_until_done(x, MAX_SCHEDULE_TIMEOUT, TASK_INTERRUPTIBLE) <
			       0 ?
		       -ERESTARTSYS :
		       0;
}

int wait_for_completion_killable(struct completion *x)
{
	return wait_until_done(x, MAX_SCHEDULE_TIMEOUT, TASK_KILLABLE) < 0 ?
		       -ERESTARTSYS :
		       0;
}

unsigned long wait_for_completion_timeout(struct completion *x,
					  unsigned long timeout)
{
	return wait_until_done(x, timeout, TASK_UNINTERRUPTIBLE);
}

long wait_for_completion_interruptible_timeout(struct completion *x,
					       unsigned long timeout)
{
	return wait_until_done(x, timeout, TASK_INTERRUPTIBLE);
}

long wait_for_completion_killable_timeout(struct completion *x,
					  unsigned long timeout)
{
	return wait_until_done(x, timeout, TASK_KILLABLE);
}

bool try_wait_for_completion(struct completion *x)
{
	sim_point(POINT_WAIT, x);
	return consume(x);
}

bool completion_done(struct completion *x)
{
	sim_point(POINT_ATOMIC_READ, x);
	if (x->done)
		sim_acquire(x);
	return x->done;
}
