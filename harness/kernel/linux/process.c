// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * This file provides what Linux's inline functions expect to find through
 * "current", and checks that the references to each task balance.
 */
#include <linux/capability.h>
#include <linux/nsproxy.h>
#include <linux/sched.h>
#include <linux/sched/signal.h>
#include <linux/uaccess.h>
#include <net/net_namespace.h>

#include "check/finding.h"
#include "kernel/context.h"
#include "kernel/linux/address_space.h"
#include "kernel/linux/references.h"
#include "kernel/linux/stand_in.h"
#include "sim/sim.h"

/* The limit is low enough for a few large memory regions to reach it. */
#define MAX_LOCKED_PAGES (4 * USER_BUFFER_PAGES)

static struct task_struct *known_tasks[NR_ACTORS + 1];
static struct signal_struct *shared_signal;
/* Each task has had its address space since this operation. */
static unsigned int mm_is_from[NR_ACTORS];

static void set_up_task(struct task_struct *task)
{
	if (!shared_signal) {
		shared_signal = sim_scratch(sizeof(*shared_signal));
		shared_signal->rlim[RLIMIT_MEMLOCK].rlim_cur =
			MAX_LOCKED_PAGES * PAGE_SIZE;
	}
	task->signal = shared_signal;
	task->nsproxy = sim_scratch(sizeof(*task->nsproxy));
	task->nsproxy->net_ns = &init_net;
	task->cpus_ptr = cpu_possible_mask;
	/* A kernel thread is on the heap, where a leak shows by itself. */
	if (!(task->flags & PF_KTHREAD))
		known_tasks[sim_self()] = task;
}

struct task_struct *get_current(void)
{
	struct task_struct *task = kernel_current();

	if (!task->nsproxy)
		set_up_task(task);
	/* An operation keeps its address space, though another ends the process. */
	if (actor_is_task(sim_self()) &&
	    (!task->mm || mm_is_from[sim_self()] != sim_anchor().unit)) {
		task->mm = kernel_process_mm();
		mm_is_from[sim_self()] = sim_anchor().unit;
	}
	return task;
}

void kernel_allow_large_buffer(void)
{
	get_current()->signal->rlim[RLIMIT_MEMLOCK].rlim_cur +=
		USER_LARGE_BUFFER_PAGES * PAGE_SIZE;
}

STAND_IN(void, __put_task_struct_rcu_cb, struct rcu_head *head)
{
	__put_task_struct(container_of(head, struct task_struct, rcu));
}

static void check_tasks(void)
{
	for (unsigned int i = 0; i < ARRAY_SIZE(known_tasks); i++)
		if (known_tasks[i])
			reference_check(known_tasks[i], "a task",
					known_tasks[i]->usage.refs.counter - 1);
}
DEFINE_FINAL_CHECK(check_tasks);

/* There is one namespace of process IDs. */
STAND_IN(pid_t, __task_pid_nr_ns, const struct task_struct *task)
{
	return task->pid;
}

/* The process has one privilege, which flows and raw packet QPs need. */
STAND_IN(bool, capable, int capability)
{
	return capability == CAP_NET_RAW;
}

STAND_IN(bool, ns_capable, struct user_namespace *owner, int capability)
{
	return capability == CAP_NET_RAW;
}

/* Returns 1 if all of the user's bytes are 0, 0 if not, or -EFAULT. */
int check_zeroed_user(const void __user *from, size_t size)
{
	u8 *copy = sim_scratch(size);

	if (copy_from_user(copy, from, size))
		return -EFAULT;
	while (size && !copy[size - 1])
		size--;
	return !size;
}
