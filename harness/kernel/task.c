// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* This file models each actor's task_struct, its sleep and its signals. */
#include "kernel/task.h"

#include <linux/sched/signal.h>

#include "check/finding.h"
#include "kernel/clock.h"
#include "kernel/context.h"
#include "kernel/syscall.h"

#define FIRST_PID 100

static struct task_struct *tasks[NR_ACTORS + 1];
/* These have a fatal signal, and these one that is not. */
static actor_set killed, notified;
static actor_set interruptible, killable;
static actor_set spare_actors;

enum actor task_actor(const struct task_struct *task)
{
	return task->pid - FIRST_PID;
}

void task_attach(struct task_struct *task, enum actor actor)
{
	task->pid = FIRST_PID + actor;
	task->tgid = task->pid;
	task->group_leader = task;
	task->usage.refs.counter = 1;
	tasks[actor] = task;
}

/* ACTOR_INIT and the tasks are the threads of one process. */
static struct task_struct *task_of(enum actor actor)
{
	struct task_struct *task = tasks[actor];

	if (task)
		return task;
	task = sim_scratch(sizeof(*task));
	task_attach(task, actor);
	if (actor_is_task(actor)) {
		task->group_leader = task_of(ACTOR_INIT);
		task->tgid = task->group_leader->pid;
	}
	return task;
}

struct task_struct *kernel_current(void)
{
	return task_of(sim_self());
}

/* A used actor comes last, as all that it does is ordered, which hides races. */
enum actor task_get_actor(void)
{
	const enum actor fresh = sim_spawn();

	if (fresh != ACTOR_NONE)
		return fresh;
	for_each_actor(actor, spare_actors) {
		if (!sim_is_idle(actor))
			continue;
		spare_actors &= ~actor_bit(actor);
		return actor;
	}
	check_fail(FINDING_HARNESS_GAP, NULL,
		   "cqfuzz has no room for more than %d actors at once",
		   NR_ACTORS);
}

void task_put_actor(enum actor actor)
{
	tasks[actor] = NULL;
	notified &= ~actor_bit(actor);
	spare_actors |= actor_bit(actor);
}

bool kernel_signal_pending(void)
{
	return (killed | notified) & actor_bit(sim_self());
}

/* Linux's signal_pending() is inline, and looks at the task itself. */
static void show_signals(enum actor actor)
{
#ifdef CQFUZZ_LINUX
	struct task_struct *task = task_of(actor);
	const bool fatal = killed & actor_bit(actor);

	task->pending.signal.sig[0] = fatal ? sigmask(SIGKILL) : 0;
	task->thread_info.flags =
		(fatal ? _TIF_SIGPENDING : 0) |
		(notified & actor_bit(actor) ? _TIF_NOTIFY_SIGNAL : 0);
#endif
}

void kernel_send_signal(enum actor actor)
{
	sim_touch_everything();
	killed |= actor_bit(actor);
	show_signals(actor);
	if ((interruptible | killable) & actor_bit(actor))
		sim_wake_actor(actor);
}

void task_notify(struct task_struct *task)
{
	const enum actor actor = task_actor(task);

	sim_touch_everything();
	notified |= actor_bit(actor);
	show_signals(actor);
	if (interruptible & actor_bit(actor))
		sim_wake_actor(actor);
}

void kernel_clear_signal(void)
{
	if (!(killed & actor_bit(sim_self())))
		return;
	killed &= ~actor_bit(sim_self());
	show_signals(sim_self());
}

void task_heed_signals(unsigned int state)
{
	const actor_set self = actor_bit(sim_self());

	interruptible &= ~self;
	killable &= ~self;
	if (state & TASK_INTERRUPTIBLE)
		interruptible |= self;
	else if (state & TASK_WAKEKILL)
		killable |= self;
}

bool task_is_interrupted(unsigned int state)
{
	if (state & TASK_INTERRUPTIBLE)
		return kernel_signal_pending();
	return state & TASK_WAKEKILL && killed & actor_bit(sim_self());
}

/* A marked access to the state would use the state's own address as its key. */
static const void *wakeup_key(const struct task_struct *task)
{
	return &task->pid;
}

long task_sleep(const volatile void *channel, long timeout)
{
	struct task_struct *task = kernel_current();

	task_heed_signals(task->__state);
	while (task->__state && timeout && !task_is_interrupted(task->__state))
		timeout = clock_wait(channel, "a wake-up", timeout);
	task_heed_signals(TASK_RUNNING);
	task->__state = TASK_RUNNING;
	sim_acquire(wakeup_key(task));
	return timeout;
}

bool task_wake(struct task_struct *task, unsigned int mode)
{
	if (!(task->__state & mode))
		return false;
	task->__state = TASK_RUNNING;
	sim_release(wakeup_key(task));
	if (task->flags & PF_KTHREAD && sim_is_idle(task_actor(task)))
		kthread_start(task);
	else
		sim_wake_actor(task_actor(task));
	return true;
}
