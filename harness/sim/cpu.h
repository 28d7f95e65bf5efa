/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Who keeps whom off each virtual CPU. Private to the simulator. */
#ifndef CQFUZZ_SIM_CPU_H
#define CQFUZZ_SIM_CPU_H

#include "sim/sim.h"

/* Actors whose CPU is taken by something that they cannot interrupt. */
extern actor_set cpu_shut_out;

void cpus_reset(void);
/* @actor wants to run on @cpu, starts running there, and is done with it. */
void cpu_assign(enum actor actor, unsigned int cpu);
void cpu_enter(enum actor actor, unsigned int cpu);
void cpu_leave(enum actor actor, unsigned int cpu);
void cpu_hold(enum actor actor, unsigned int cpu, enum sim_hold hold);

#endif
