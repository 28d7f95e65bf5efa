/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The execution context of the running actor: its preempt count, interrupt
 * flag, CPU and task. The reference <linux/...> headers and those laid over a
 * Linux tree both call these functions. None of them is a scheduling point.
 *
 * Two critical sections that exclude each other on one CPU, by disabling
 * preemption, softirqs or interrupts, are ordered for ThreadSanitizer. That is
 * what makes per-CPU data safe.
 */
#ifndef CQFUZZ_KERNEL_CONTEXT_H
#define CQFUZZ_KERNEL_CONTEXT_H

#include "base/types.h"

struct task_struct;

/*
 * The count has Linux's layout: preemption, softirqs and hardirqs from bit 0.
 */
int kernel_preempt_count(void);
void kernel_preempt_add(int count);
void kernel_preempt_sub(int count);

bool kernel_irqs_disabled(void);
/* Returns whether they were disabled before. */
bool kernel_irqs_set_disabled(bool disabled);

unsigned int kernel_cpu(void);
unsigned int kernel_nr_cpus(void);

/*
 * The first call orders the caller after all critical sections that have run on
 * @cpu. The second orders it before all that will.
 */
void kernel_follow_cpu(unsigned int cpu);
void kernel_precede_cpu(unsigned int cpu);

/* This is `current`. Only its ids, state, flags and reference count are set. */
struct task_struct *kernel_current(void);
bool kernel_signal_pending(void);

/* These are migrate_disable() and migrate_enable(), and nest. */
void kernel_migrate_disable(void);
void kernel_migrate_enable(void);

/* Returns @cpu's copy of a per-CPU variable, which starts out as *@variable. */
void *kernel_percpu(const void *variable, size_t size, unsigned int cpu);

/*
 * Reports a finding in atomic context or in an RCU read-side section. @what
 * names the call that may sleep, as in "mutex_lock()".
 */
void kernel_might_sleep(const char *what);

/*
 * Reports a finding if the running actor still holds a lock, is in an RCU or
 * SRCU section, or has left interrupts, softirqs or preemption off. @what names
 * what has just ended, as in "the operation".
 */
void kernel_check_balanced(const char *what);

/* This is udelay() and cpu_relax(). Unlike the calls above, it is a point. */
void kernel_spin_for(unsigned long ns);

#endif
