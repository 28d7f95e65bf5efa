// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * This file has the words that programs use for actors, points and strategies.
 */
#include <stdio.h>

#include "sim/strategy.h"

/* Each kind of actor is numbered from 0, unless there is only one. */
static const struct {
	enum actor first;
	const char *format;
} actor_kinds[] = {
	{ DIVERT_CPU, "+cpu%u" },     { DIVERT_ELSEWHERE, "+elsewhere" },
	{ DIVERT_CLOCK, "+clock" },   { ACTOR_NONE, "nobody" },
	{ ACTOR_THREAD, "thread%u" }, { ACTOR_RCU, "rcu" },
	{ ACTOR_WORKER, "worker%u" }, { ACTOR_SOFTIRQ, "softirq%u" },
	{ ACTOR_IRQ, "irq%u" },	      { ACTOR_ADAPTER, "adapter" },
	{ ACTOR_TASK, "task%u" },     { ACTOR_INIT, "init" },
};

static const struct {
	const char *name;
	enum point_effect effect;
} points[] = {
#define X(id, name, effect) [id] = { name, effect },
	SIM_POINTS(X)
#undef X
};

static const struct strategy *const strategies[] = {
	&random_strategy, &pct_strategy, &pos_strategy,	  &surw_strategy,
	&late_strategy,	  &lag_strategy, &stall_strategy,
};

/* The others find nothing sooner: see "The search" in architecture.md. */
static const struct strategy *const search_strategies[] = { &pos_strategy,
							    &surw_strategy,
							    &lag_strategy };

const char *sim_actor_name(enum actor actor)
{
	static char names[NR_SWITCH_TARGETS][16];
	unsigned int kind = 0;

	if (names[actor][0])
		return names[actor];
	while (actor < actor_kinds[kind].first)
		kind++;
	snprintf(names[actor], sizeof(names[actor]), actor_kinds[kind].format,
		 actor - actor_kinds[kind].first);
	return names[actor];
}

const char *sim_point_name(enum sim_point point)
{
	return points[point].name;
}

enum point_effect sim_point_effect(enum sim_point point)
{
	return points[point].effect;
}

const struct strategy *sim_strategy(unsigned int index)
{
	return index < COUNT_OF(strategies) ? strategies[index] : NULL;
}

const struct strategy *sim_search_strategy(unsigned int index)
{
	return index < COUNT_OF(search_strategies) ? search_strategies[index] :
						     NULL;
}

const char *sim_strategy_name(const struct strategy *strategy)
{
	return strategy->name;
}
