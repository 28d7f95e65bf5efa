// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* This file models preemption and the nesting of interrupts on each CPU. */
#include "sim/cpu.h"

#include "sim/strategy.h"

/* These are the execution contexts. Each interrupts the ones before it. */
enum layer {
	LAYER_TASK,
	LAYER_SOFTIRQ,
	LAYER_IRQ,
	NR_LAYERS,
};

struct cpu {
	actor_set assigned;
	bool down;
	struct {
		/*
		 * This is the actor that keeps others out of this layer, or 0.
		 */
		actor_set holder;
		enum sim_hold hold;
	} layers[NR_LAYERS];
};

static struct cpu cpus[SIM_MAX_CPUS];
actor_set cpu_excluded;

/* Softirqs do not nest, nor do interrupts, whatever their handlers ask for. */
static const enum sim_hold least_hold[NR_LAYERS] = {
	[LAYER_TASK] = HOLD_NOTHING,
	[LAYER_SOFTIRQ] = HOLD_SOFTIRQS,
	[LAYER_IRQ] = HOLD_IRQS,
};

static enum layer layer_of(enum actor actor)
{
	if (actor < ACTOR_IRQ || actor >= ACTOR_WORKER)
		return LAYER_TASK;
	return actor < ACTOR_SOFTIRQ ? LAYER_IRQ : LAYER_SOFTIRQ;
}

/* The innermost context that is active decides who may run on @cpu. */
static actor_set allowed_on(unsigned int cpu)
{
	if (cpus[cpu].down)
		return 0;
	for (int layer = LAYER_IRQ; layer >= LAYER_TASK; layer--) {
		const enum sim_hold hold = cpus[cpu].layers[layer].hold;
		actor_set allowed = cpus[cpu].layers[layer].holder;

		if (!allowed)
			continue;
		if (hold < HOLD_IRQS)
			allowed |= actor_bit(ACTOR_IRQ + cpu);
		if (hold < HOLD_SOFTIRQS)
			allowed |= actor_bit(ACTOR_SOFTIRQ + cpu);
		return allowed;
	}
	return ~(actor_set)0;
}

static void update(unsigned int cpu)
{
	const actor_set assigned = cpus[cpu].assigned;

	cpu_excluded = (cpu_excluded & ~assigned) |
		       (assigned & ~allowed_on(cpu));
}

static void set_hold(enum actor actor, unsigned int cpu, enum sim_hold hold)
{
	const enum layer layer = layer_of(actor);

	cpus[cpu].layers[layer].hold = hold;
	cpus[cpu].layers[layer].holder = hold ? actor_bit(actor) : 0;
	update(cpu);
}

bool sim_take_cpu_down(unsigned int cpu)
{
	sim_touch_everything();
	if (allowed_on(cpu) != ~(actor_set)0)
		return false;
	cpus[cpu].down = true;
	update(cpu);
	return true;
}

void sim_bring_cpu_up(unsigned int cpu)
{
	sim_touch_everything();
	cpus[cpu].down = false;
	update(cpu);
}

void cpus_reset(void)
{
	for (unsigned int cpu = 0; cpu < SIM_MAX_CPUS; cpu++)
		cpus[cpu] = (struct cpu){};
	cpu_excluded = 0;
}

void cpu_assign(enum actor actor, unsigned int cpu)
{
	if (actor == ACTOR_ADAPTER)
		return;
	cpus[cpu].assigned |= actor_bit(actor);
	update(cpu);
}

void cpu_hold(enum actor actor, unsigned int cpu, enum sim_hold hold)
{
	const enum sim_hold least = least_hold[layer_of(actor)];

	if (actor != ACTOR_ADAPTER)
		set_hold(actor, cpu, hold > least ? hold : least);
}

diversion_set cpu_destinations(enum actor actor, unsigned int cpu)
{
	diversion_set destinations = 0;

	if (cpus[cpu].layers[LAYER_TASK].holder == actor_bit(actor))
		return 0;
	for (unsigned int to = 0; to < sim_nr_cpus(); to++)
		if (to != cpu && !cpus[to].down)
			destinations |= diversion_bit(DIVERT_CPU + to);
	return destinations;
}

void cpu_enter(enum actor actor, unsigned int cpu)
{
	cpu_hold(actor, cpu, HOLD_NOTHING);
}

void cpu_leave(enum actor actor, unsigned int cpu)
{
	if (actor == ACTOR_ADAPTER)
		return;
	cpus[cpu].assigned &= ~actor_bit(actor);
	set_hold(actor, cpu, HOLD_NOTHING);
}
