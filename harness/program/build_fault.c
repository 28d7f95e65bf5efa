// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * This file adds random faults, and places most where they are likely to
 * strike.
 */
#include <string.h>

#include "program/builder.h"
#include "program/target.h"

unsigned int choose_nth(struct rng *rng)
{
	unsigned int nth = 1;

	if (rng_one_in(rng, 16))
		return 1 + rng_below(rng, 16);
	while (rng_one_in(rng, 3))
		nth++;
	return nth;
}

/* Picks one of the target's sites that @hints names, or of all for NULL. */
static const struct fault_site *choose_site(struct builder *builder,
					    const char *hints)
{
	const struct fault_site *chosen = NULL;
	unsigned int total = 0;

	for (const struct fault_site *const *site = vocabulary()->fault_sites;
	     *site; site++)
		if ((!hints ||
		     list_has(hints, (*site)->name, strlen((*site)->name))) &&
		    target_has_fault_site(builder->program->target, *site) &&
		    pick_weighted(&builder->rng, 1, &total))
			chosen = *site;
	return chosen;
}

static void aim_at_op(struct builder *builder, struct fault *fault)
{
	const struct program *program = builder->program;
	const struct fault_site *hinted = NULL;
	unsigned int total = 0, index = 0;

	for (unsigned int i = 0; i < program->nr_ops; i++)
		if (pick_weighted(&builder->rng,
				  program->ops[i].def->faults ? 8 : 1, &total))
			index = i;
	if (!total)
		return;
	fault->in = program_op_anchor(program, index);
	if (program->ops[index].def->faults && !rng_one_in(&builder->rng, 16))
		hinted = choose_site(builder, program->ops[index].def->faults);
	if (hinted)
		fault->site = hinted;
}

/* Most of the visits while the code loads and probes are allocations. */
static void aim_at_start(struct builder *builder, struct fault *fault)
{
	struct rng *rng = &builder->rng;

	fault->in = (struct anchor){ ACTOR_INIT, 0 };
	if (rng_one_in(rng, 2)) {
		fault->site = choose_site(builder, "kmalloc") ?: fault->site;
		fault->nth = 1 + rng_below(rng, 16);
	}
}

static struct anchor choose_background(struct builder *builder)
{
	struct rng *rng = &builder->rng;
	unsigned int cpu = rng_below(rng, program_cpus(builder->program));
	const enum actor actors[] = {
		ACTOR_ADAPTER,
		ACTOR_IRQ + cpu,
		ACTOR_SOFTIRQ + cpu,
		ACTOR_WORKER + cpu,
	};
	struct anchor anchor = { actors[rng_below(rng, COUNT_OF(actors))], 0 };

	if (rng_one_in(rng, 4))
		anchor.unit = choose_nth(rng);
	return anchor;
}

void build_fault(struct builder *builder)
{
	static const struct anchor anywhere = { ACTOR_NONE, 0 };
	struct program *program = builder->program;
	struct rng *rng = &builder->rng;
	struct fault fault = { .site = choose_site(builder, NULL),
			       .in = anywhere };

	if (!fault.site || program->nr_faults == PROGRAM_MAX_FAULTS)
		return;
	fault.nth = choose_nth(rng);
	fault.sticky = rng_one_in(rng, 5);
	switch (rng_below(rng, 16)) {
	case 0:
		if (rng_one_in(rng, 2))
			aim_at_start(builder, &fault);
		else
			fault.in = choose_background(builder);
		break;
	case 1 ... 4:
		break;
	case 5 ... 7:
		/* The site may be reached on the operation's behalf. */
		aim_at_op(builder, &fault);
		fault.in = anywhere;
		break;
	default:
		aim_at_op(builder, &fault);
	}
	program->faults[program->nr_faults++] = fault;
}
