/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * A kernel thread starts at its first wake-up and runs until its function
 * returns. kthread_stop() wakes it, ends its interruptible waits, and waits for
 * it. If the thread had not run yet, its function is never called.
 *
 * Edges: creation and the first wake-up -> the function -> kthread_stop().
 */
#ifndef _LINUX_KTHREAD_H
#define _LINUX_KTHREAD_H

#include <linux/err.h>
#include <linux/sched/task.h>

__printf(4, 5) struct task_struct *kthread_create_on_node(
	int (*function)(void *data), void *data, int node, const char name[],
	...);
struct task_struct *kthread_create_on_cpu(int (*function)(void *data),
					  void *data, unsigned int cpu,
					  const char *name);
void kthread_bind(struct task_struct *task, unsigned int cpu);
void *kthread_data(struct task_struct *task);
bool kthread_should_stop(void);
int kthread_stop(struct task_struct *task);
int kthread_stop_put(struct task_struct *task);

#define kthread_create(function, data, ...) \
	kthread_create_on_node(function, data, -1, __VA_ARGS__)

static inline struct task_struct *__kthread_run(struct task_struct *task)
{
	if (!IS_ERR(task))
		wake_up_process(task);
	return task;
}

#define kthread_run(...) __kthread_run(kthread_create(__VA_ARGS__))

#endif
