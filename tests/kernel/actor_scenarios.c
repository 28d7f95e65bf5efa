// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* A run can have 64 actors, most of them made as it goes. */
#include <linux/mutex.h>

#include "tasks.h"

static DEFINE_MUTEX(lock);
static struct completion arrived, go;
static actor_set seen;

static void check_in(void)
{
	sim_begin();
	sim_acquire(&seen);
	mutex_lock(&lock);
	seen |= actor_bit(sim_self());
	mutex_unlock(&lock);
	complete(&arrived);
	wait_for_completion(&go);
}

/* None ends before all have arrived, so all are alive at once. */
static void every_spawned_actor_runs(void)
{
	actor_set spawned = 0;
	enum actor actor;

	init_completion(&arrived);
	init_completion(&go);
	sim_release(&seen);
	while ((actor = sim_spawn()) != ACTOR_NONE) {
		spawned |= actor_bit(actor);
		sim_start(actor, actor % sim_nr_cpus(), check_in);
	}
	EXPECT(spawned == ~0ULL << ACTOR_THREAD);
	for_each_actor(each, spawned)
		wait_for_completion(&arrived);
	EXPECT(seen == spawned);
	complete_all(&go);
}

const struct scenario scenarios[] = {
	HOLDS(every_spawned_actor_runs),
	{},
};
