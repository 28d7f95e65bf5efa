// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "search/places.h"

#include "sim/sched.h"

static struct {
	unsigned int unit, seen[NR_POINTS];
} counts[NR_ACTORS];

void places_begin_run(void)
{
	for (enum actor actor = 0; actor < NR_ACTORS; actor++)
		counts[actor].unit = 0;
}

const struct step_place *place_of_step(enum sim_point point,
				       const volatile void *object,
				       uintptr_t site)
{
	static struct step_place place;
	const enum actor self = sim_self();
	const unsigned int unit = sim_actors[self].unit;

	if (counts[self].unit != unit)
		counts[self] = (typeof(*counts)){ .unit = unit };
	place.at.in = (struct anchor){ self, unit };
	place.at.point = point;
	place.at.nth = ++counts[self].seen[point];
	place.others = sched_runnable() & ~actor_bit(self);
	place.object = object;
	place.site = site;
	return &place;
}
