// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* This file models RCU's grace periods for the deterministic back end. */
#include "sim/sched.h"

/* Each actor's grace period still waits for these readers. */
static actor_set awaited[NR_ACTORS];

void sim_set_reading(bool reading)
{
	const actor_set self = actor_bit(sim_running_actor);

	if (reading) {
		sim.reading |= self;
		return;
	}
	sim.reading &= ~self;
	for_each_actor(waiter, sim.in_grace_period) {
		if (awaited[waiter] == self)
			sim_wake(&awaited[waiter]);
		awaited[waiter] &= ~self;
	}
}

void sim_wait_for_readers(void)
{
	const actor_set self = actor_bit(sim_running_actor);
	actor_set *readers = &awaited[sim_running_actor];

	sim_touch_everything();
	*readers = sim.reading & ~self;
	sim.in_grace_period |= self;
	while (*readers)
		sim_wait(readers, "an RCU reader", first_actor(*readers));
	sim.in_grace_period &= ~self;
}
