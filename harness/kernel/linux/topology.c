// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Each CPU is a core of its own, and so its own only sibling. */
#include <linux/cpumask.h>
#include <linux/init.h>
#include <linux/topology.h>

#include "kernel/context.h"

DEFINE_PER_CPU_READ_MOSTLY(cpumask_var_t, cpu_sibling_map);

static int describe_cpus(void)
{
	for (unsigned int cpu = 0; cpu < kernel_nr_cpus(); cpu++)
		topology_sibling_cpumask(cpu)->bits[0] = BIT(cpu);
	return 0;
}
pure_initcall(describe_cpus);
