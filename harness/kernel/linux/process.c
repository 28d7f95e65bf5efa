// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* What Linux's inline functions expect to find through "current". */
#include <linux/capability.h>
#include <linux/nsproxy.h>
#include <linux/sched.h>
#include <net/net_namespace.h>

#include "kernel/context.h"
#include "kernel/linux/stand_in.h"
#include "sim/sim.h"

struct task_struct *get_current(void)
{
	struct task_struct *task = kernel_current();

	if (!task->nsproxy) {
		task->nsproxy = sim_scratch(sizeof(*task->nsproxy));
		task->nsproxy->net_ns = &init_net;
		task->usage.refs.counter = 1;
	}
	return task;
}

/* There is one namespace of process IDs. */
STAND_IN(pid_t, __task_pid_nr_ns, const struct task_struct *task)
{
	return task->pid;
}

/* The user process has no privileges. */
DOES_NOTHING(capable);
DOES_NOTHING(ns_capable);
