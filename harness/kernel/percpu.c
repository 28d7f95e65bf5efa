// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * This file models per-CPU variables. A CPU's copy of a static one is made on first
 * use. One from alloc_percpu() is a heap block with room for every CPU's copy.
 */
#include "kernel/context.h"
#include "base/raw.h"
#include "check/blocks.h"
#include "sim/sim.h"

struct percpu_variable {
	struct percpu_variable *next;
	const void *original;
	void *copies[SIM_MAX_CPUS];
};

static struct percpu_variable *variables;

static struct percpu_variable *find_variable(const void *original)
{
	struct percpu_variable *variable;

	for (variable = variables; variable; variable = variable->next)
		if (variable->original == original)
			return variable;
	variable = sim_scratch(sizeof(*variable));
	variable->original = original;
	variable->next = variables;
	variables = variable;
	return variable;
}

void *kernel_percpu(const void *variable, size_t size, unsigned int cpu)
{
	const struct heap_block *block = heap_block_at((uintptr_t)variable);
	void **copy;

	if (block)
		return (char *)variable + cpu * (block->size / SIM_MAX_CPUS);
	copy = &find_variable(variable)->copies[cpu];
	if (!*copy) {
		*copy = sim_scratch(size);
		raw_copy(*copy, variable, size);
	}
	return *copy;
}
