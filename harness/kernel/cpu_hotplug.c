// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* This file models a CPU going offline, with its "dead" callbacks, and back. */
#include "kernel/cpu_hotplug.h"

#include <linux/errno.h>

#include "check/finding.h"
#include "kernel/context.h"
#include "sim/sim.h"

#define MAX_CALLBACKS 4

static int (*callbacks[MAX_CALLBACKS])(unsigned int cpu);
static unsigned int nr_callbacks;
static bool cycling;

void kernel_on_cpu_dead(int (*callback)(unsigned int cpu))
{
	if (nr_callbacks == MAX_CALLBACKS)
		check_fail(FINDING_HARNESS_GAP, NULL,
			   "cqfuzz has no room for more CPU hotplug callbacks");
	callbacks[nr_callbacks++] = callback;
}

int kernel_cycle_cpu(unsigned int cpu)
{
	kernel_might_sleep("taking a CPU offline");
	sim_point(POINT_CPU_DOWN, &cycling);
	if (cycling || cpu == sim_cpu() || !sim_take_cpu_down(cpu))
		return -EBUSY;

	cycling = true;
	kernel_follow_cpu(cpu);
	for (unsigned int i = nr_callbacks; i--;)
		callbacks[i](cpu);
	kernel_precede_cpu(cpu);
	cycling = false;
	sim_bring_cpu_up(cpu);
	return 0;
}
