// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "search/libfuzzer/places.h"

#include "sim/control.h"

static struct {
	unsigned int unit, seen[NR_POINTS];
} counts[NR_ACTORS];

void places_begin_run(void)
{
	for (enum actor actor = 0; actor < NR_ACTORS; actor++)
		counts[actor].unit = 0;
}

struct step_place place_of_step(enum sim_point point,
				const volatile void *object, uintptr_t site)
{
	const struct anchor in = sim_anchor();

	if (counts[in.actor].unit != in.unit)
		counts[in.actor] = (typeof(*counts)){ .unit = in.unit };
	return (struct step_place){
		.at = { in, point, ++counts[in.actor].seen[point], ACTOR_NONE },
		.others = sim_runnable() & ~actor_bit(in.actor),
		.object = object,
		.site = site,
	};
}

void place_add_switch(struct schedule *schedule, const struct step_place *place,
		      enum actor to)
{
	schedule->switches[schedule->nr_switches] = place->at;
	schedule->switches[schedule->nr_switches++].to = to;
}
