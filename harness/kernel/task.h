/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Tasks and their sleep, for the primitives only. A @state here is one of
 * Linux's: a signal ends a wait in TASK_INTERRUPTIBLE, a fatal one also in
 * TASK_KILLABLE, and none in TASK_UNINTERRUPTIBLE. Only task_sleep() is a
 * point.
 */
#ifndef CQFUZZ_KERNEL_TASK_H
#define CQFUZZ_KERNEL_TASK_H

#include "sim/sim.h"

struct task_struct;

/* While @state is set, a signal that ends it wakes the caller from sim_wait(). */
void task_heed_signals(unsigned int state);
bool task_is_interrupted(unsigned int state);

/*
 * Sleeps until the caller's state is TASK_RUNNING, a signal ends the sleep, or
 * @timeout jiffies have passed. Returns how many are left.
 */
long task_sleep(const volatile void *channel, long timeout);
/*
 * Wakes @task if its state is in @mode, and returns whether it did. The caller
 * then happens before the end of the task's sleep.
 */
bool task_wake(struct task_struct *task, unsigned int mode);
/* Ends the interruptible waits of @task from now on, as kthread_stop() does. */
void task_notify(struct task_struct *task);

/*
 * Returns an idle actor for a kernel thread, which is the caller's until
 * task_put_actor(). If a run has none left, that is a harness gap.
 */
enum actor task_get_actor(void);
void task_put_actor(enum actor actor);
/* Makes the zeroed @task `current` for @actor. */
void task_attach(struct task_struct *task, enum actor actor);
enum actor task_actor(const struct task_struct *task);

/* task_wake() calls this for the first wake-up of a kernel thread. */
void kthread_start(struct task_struct *task);

#endif
