/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Where the running actor stands: its preempt count, interrupt flag and task.
 * Our <linux/...> headers and those laid over a Linux tree both end up here.
 * None of these is a point.
 *
 * Edges: two stretches of code that keep each other off one CPU are ordered.
 */
#ifndef CQFUZZ_KERNEL_CONTEXT_H
#define CQFUZZ_KERNEL_CONTEXT_H

#include "base/types.h"

struct task_struct;

/* In Linux's layout: preemption, softirq and hardirq counts from bit 0 up. */
int kernel_preempt_count(void);
void kernel_preempt_add(int count);
void kernel_preempt_sub(int count);

bool kernel_irqs_disabled(void);
/* Returns whether they were disabled before. */
bool kernel_irqs_set_disabled(bool disabled);

unsigned int kernel_cpu(void);
unsigned int kernel_nr_cpus(void);

/* Edges from all such stretches that have been on @cpu; to all that will be. */
void kernel_follow_cpu(unsigned int cpu);
void kernel_precede_cpu(unsigned int cpu);

/* Zeroed but for pid, tgid and group_leader. */
struct task_struct *kernel_current(void);
bool kernel_signal_pending(void);

/* @cpu's copy of a whole per-CPU variable, which starts out as *@variable. */
void *kernel_percpu(const void *variable, size_t size, unsigned int cpu);

/*
 * A finding in atomic context or in an RCU read-side section. @what is what
 * may sleep: "mutex_lock()".
 */
void kernel_might_sleep(const char *what);

/*
 * A finding unless the running actor holds no lock, is in no RCU or SRCU
 * section, and has interrupts, softirqs and preemption as it got them. @what
 * is what has just ended: "the operation".
 */
void kernel_check_balanced(const char *what);

#endif
