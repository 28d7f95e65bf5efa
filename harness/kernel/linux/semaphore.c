// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Counting semaphores, which have no owner. Edge: up() -> a later down(). */
#include <linux/jiffies.h>
#include <linux/semaphore.h>

#include "kernel/context.h"
#include "sim/sim.h"

static void take(struct semaphore *semaphore)
{
	semaphore->count--;
	sim_acquire(semaphore);
}

void down(struct semaphore *semaphore)
{
	kernel_might_sleep("down()");
	sim_point(POINT_WAIT, semaphore);
	while (!semaphore->count)
		sim_wait(semaphore, "a semaphore", ACTOR_NONE);
	take(semaphore);
}

int down_timeout(struct semaphore *semaphore, long timeout)
{
	kernel_might_sleep("down_timeout()");
	sim_point(POINT_WAIT, semaphore);
	while (!semaphore->count)
		if (!sim_wait_expirable(semaphore, "a semaphore",
					timeout * (SIM_SEC / HZ)))
			return -ETIME;
	take(semaphore);
	return 0;
}

int down_trylock(struct semaphore *semaphore)
{
	sim_point(POINT_WAIT, semaphore);
	if (!semaphore->count)
		return 1;
	take(semaphore);
	return 0;
}

void up(struct semaphore *semaphore)
{
	sim_point(POINT_WAKE_UP, semaphore);
	sim_release(semaphore);
	semaphore->count++;
	sim_wake(semaphore);
}
