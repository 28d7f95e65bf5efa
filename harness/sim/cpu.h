/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The virtual CPUs, private to the simulator. A CPU runs tasks, which a softirq
 * can interrupt, which a hard interrupt can interrupt in turn. This module
 * keeps an actor from running while its CPU is taken by something that it
 * cannot preempt.
 */
#ifndef CQFUZZ_SIM_CPU_H
#define CQFUZZ_SIM_CPU_H

#include "sim/sim.h"

/* The scheduler must not pick these actors, because their CPU is taken. */
extern actor_set cpu_excluded;

void cpus_reset(void);
/*
 * An actor is assigned when it becomes runnable on @cpu, enters when it first
 * runs there, and leaves when it is done.
 */
void cpu_assign(enum actor actor, unsigned int cpu);
void cpu_enter(enum actor actor, unsigned int cpu);
void cpu_leave(enum actor actor, unsigned int cpu);
/* Returns the diversions by which @actor could leave @cpu just now. */
diversion_set cpu_destinations(enum actor actor, unsigned int cpu);
void cpu_hold(enum actor actor, unsigned int cpu, enum sim_hold hold);

#endif
