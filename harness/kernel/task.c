// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* This file models each actor's task_struct, and the fatal signal. */
#include <linux/sched.h>

#include "kernel/context.h"
#include "kernel/syscall.h"
#include "kernel/task.h"

#define FIRST_PID 100

static struct task_struct *tasks[NR_ACTORS + 1];
static bool signalled[NR_ACTORS + 1];
static bool wakes_on_signal[NR_ACTORS + 1];

/* ACTOR_INIT and the tasks are the threads of one process. */
static struct task_struct *task_of(enum actor actor)
{
	struct task_struct *task = tasks[actor];

	if (task)
		return task;
	task = sim_scratch(sizeof(*task));
	task->pid = FIRST_PID + actor;
	task->group_leader = actor_is_task(actor) ? task_of(ACTOR_INIT) : task;
	task->tgid = task->group_leader->pid;
	tasks[actor] = task;
	return task;
}

struct task_struct *kernel_current(void)
{
	return task_of(sim_self());
}

bool kernel_signal_pending(void)
{
	return signalled[sim_self()];
}

void kernel_send_signal(enum actor actor)
{
	sim_touch_everything();
	signalled[actor] = true;
	if (wakes_on_signal[actor])
		sim_wake_actor(actor);
}

void kernel_clear_signal(void)
{
	signalled[sim_self()] = false;
}

void task_set_interruptible(bool interruptible)
{
	wakes_on_signal[sim_self()] = interruptible;
}
