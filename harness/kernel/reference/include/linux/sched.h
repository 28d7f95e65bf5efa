/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
#ifndef _LINUX_SCHED_H
#define _LINUX_SCHED_H

#include <linux/kernel.h>

#include "kernel/context.h"

#define TASK_INTERRUPTIBLE 0x1
#define TASK_UNINTERRUPTIBLE 0x2
#define TASK_NORMAL (TASK_INTERRUPTIBLE | TASK_UNINTERRUPTIBLE)
#define TASK_WAKEKILL 0x100
#define TASK_KILLABLE (TASK_WAKEKILL | TASK_UNINTERRUPTIBLE)
#define MAX_SCHEDULE_TIMEOUT LONG_MAX

struct task_struct {
	pid_t pid;
	pid_t tgid;
	struct task_struct *group_leader;
};

#define current kernel_current()

/* Both sleep after prepare_to_wait_event(), and otherwise only yield. */
void schedule(void);
long schedule_timeout(long timeout);

#define cond_resched() might_sleep()

#endif
