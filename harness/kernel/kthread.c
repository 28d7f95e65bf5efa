// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * This file models kernel threads. A thread's task_struct is a heap block that
 * is freed a grace period after the thread returns, so kthread_stop() on a
 * thread that may end by itself needs get_task_struct(), as in Linux.
 */
#include <linux/completion.h>
#include <linux/err.h>
#include <linux/kthread.h>
#include <linux/rcupdate.h>
#include <linux/sched/task.h>
#include <linux/slab.h>

#include "kernel/boot.h"
#include "kernel/context.h"
#include "kernel/task.h"
#include "sim/trace.h"

struct kernel_thread {
	int (*function)(void *data);
	void *data;
	unsigned int cpu;
	bool bound, started, should_stop;
	int result;
	struct kernel_thread *next_held;
	struct completion exited;
	struct rcu_head rcu;
	struct task_struct task;
};

static unsigned int nr_created;
static bool holding;
/* These have been woken, and wait for kernel_hold_threads(false). */
static struct kernel_thread *held;

static struct kernel_thread *thread_of(struct task_struct *task)
{
	if (!(task->flags & PF_KTHREAD))
		kernel_bug("this task is no kernel thread");
	return container_of(task, struct kernel_thread, task);
}

void __put_task_struct(struct task_struct *task)
{
	kfree(thread_of(task));
}

static void drop_own_reference(struct rcu_head *head)
{
	put_task_struct(&container_of(head, struct kernel_thread, rcu)->task);
}

static void kthread_main(void)
{
	struct kernel_thread *thread = thread_of(kernel_current());

	sim_begin();
	trace_effect(thread);
	sim_acquire(thread);
	/* A thread that is stopped before it first runs never calls its function. */
	thread->result = thread->should_stop ? -EINTR :
					       thread->function(thread->data);
	kernel_check_balanced("the kernel thread");
	thread->task.__state = TASK_RUNNING;
	complete_all(&thread->exited);
	call_rcu(&thread->rcu, drop_own_reference);
	task_put_actor(sim_self());
}

static void start_actor(struct kernel_thread *thread)
{
	const enum actor actor = task_actor(&thread->task);

	trace_cause(thread);
	sim_start(actor, thread->cpu, kthread_main);
	sim_set_migratable(actor, !thread->bound);
}

void kthread_start(struct task_struct *task)
{
	struct kernel_thread *thread = thread_of(task);

	thread->started = true;
	sim_release(thread);
	if (holding) {
		thread->next_held = held;
		held = thread;
	} else {
		start_actor(thread);
	}
}

void kernel_hold_threads(bool hold)
{
	holding = hold;
	for (; !hold && held; held = held->next_held)
		start_actor(held);
}

struct task_struct *kthread_create_on_node(int (*function)(void *data),
					   void *data, int node,
					   const char name[], ...)
{
	struct kernel_thread *thread = kzalloc(sizeof(*thread), GFP_KERNEL);

	if (!thread)
		return ERR_PTR(-ENOMEM);
	thread->function = function;
	thread->data = data;
	thread->cpu = (sim_cpu() + ++nr_created) % sim_nr_cpus();
	task_attach(&thread->task, task_get_actor());
	thread->task.flags = PF_KTHREAD;
#ifdef CQFUZZ_LINUX
	thread->task.nsproxy = current->nsproxy;
#endif
	thread->task.__state = TASK_UNINTERRUPTIBLE;
	sim_release(thread);
	return &thread->task;
}

void kthread_bind(struct task_struct *task, unsigned int cpu)
{
	struct kernel_thread *thread = thread_of(task);

	if (WARN(thread->started, "binding a thread that has been woken"))
		return;
	thread->cpu = cpu % sim_nr_cpus();
	thread->bound = true;
}

struct task_struct *kthread_create_on_cpu(int (*function)(void *data),
					  void *data, unsigned int cpu,
					  const char *name)
{
	struct task_struct *task = kthread_create(function, data, "%s", name);

	if (!IS_ERR(task))
		kthread_bind(task, cpu);
	return task;
}

void *kthread_data(struct task_struct *task)
{
	return thread_of(task)->data;
}

bool kthread_should_stop(void)
{
	struct kernel_thread *thread = thread_of(kernel_current());

	sim_point(POINT_TEST_BIT, &thread->task);
	return thread->should_stop;
}

int kthread_stop(struct task_struct *task)
{
	struct kernel_thread *thread;
	int result;

	kernel_might_sleep("kthread_stop()");
	get_task_struct(task);
	thread = thread_of(task);
	sim_point(POINT_WAKE_UP, task);
	thread->should_stop = true;
	/* A boot that fails may stop its threads, and has to see them end. */
	kernel_hold_threads(false);
	if (!thread->exited.done) {
		task_notify(task);
		task_wake(task, TASK_NORMAL);
	}
	wait_for_completion(&thread->exited);
	result = thread->result;
	put_task_struct(task);
	return result;
}

int kthread_stop_put(struct task_struct *task)
{
	const int result = kthread_stop(task);

	put_task_struct(task);
	return result;
}
