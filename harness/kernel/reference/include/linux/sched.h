/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Tasks. schedule() sleeps if the caller has set a state other than
 * TASK_RUNNING and nobody has woken it since; otherwise it only yields.
 *
 * Edge: a wake-up that finds the task asleep -> the return of its schedule().
 */
#ifndef _LINUX_SCHED_H
#define _LINUX_SCHED_H

#include <linux/kernel.h>
#include <linux/refcount.h>

#include "kernel/context.h"

#define TASK_RUNNING 0x0
#define TASK_INTERRUPTIBLE 0x1
#define TASK_UNINTERRUPTIBLE 0x2
#define TASK_NORMAL (TASK_INTERRUPTIBLE | TASK_UNINTERRUPTIBLE)
#define TASK_WAKEKILL 0x100
#define TASK_KILLABLE (TASK_WAKEKILL | TASK_UNINTERRUPTIBLE)
#define MAX_SCHEDULE_TIMEOUT LONG_MAX

#define PF_KTHREAD 0x00200000

struct task_struct {
	unsigned int __state;
	unsigned int flags;
	refcount_t usage;
	pid_t pid;
	pid_t tgid;
	struct task_struct *group_leader;
};

#define current kernel_current()

#define __set_current_state(state) WRITE_ONCE(current->__state, state)
#define set_current_state(state) ((void)xchg(&current->__state, state))

void schedule(void);
long schedule_timeout(long timeout);
long schedule_timeout_interruptible(long timeout);
long schedule_timeout_killable(long timeout);
long schedule_timeout_uninterruptible(long timeout);
int wake_up_process(struct task_struct *task);

#define cond_resched() __might_resched(__FILE__, __LINE__, 0)

#endif
