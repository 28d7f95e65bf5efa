// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* CPU hotplug, which moves the pollers that are waiting for a softirq. */
#include "run/op.h"
#include "kernel/context.h"
#include "kernel/cpu_hotplug.h"

static int run_cycle_cpu(struct op_call *call)
{
	const unsigned int cpus = kernel_nr_cpus();
	unsigned int distance;

	if (cpus == 1)
		return OP_SKIPPED;
	distance = 1 + op_number(call, 0) % (cpus - 1);
	return kernel_cycle_cpu((kernel_cpu() + distance) % cpus);
}
DEFINE_OP(cycle_cpu,
	  .help = "take the next CPU, or skip some, offline and back",
	  .group = "hotplug", .weight = 1,
	  .args = { NUMBER_ARG(skip, 0, 2, 2, 0) }, .run = run_cycle_cpu);
