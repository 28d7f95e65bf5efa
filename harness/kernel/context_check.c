// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * This file detects sleeping in atomic context, as CONFIG_DEBUG_ATOMIC_SLEEP
 * does, and handlers that return with something still held.
 */
#include <linux/kernel.h>
#include <linux/preempt.h>

#include "check/finding.h"
#include "kernel/context.h"
#include "kernel/lock.h"
#include "kernel/reader.h"
#include "kernel/srcu.h"

/* Returns why the running actor must not sleep, or NULL if it may. */
static const char *why_atomic(void)
{
	const int count = kernel_preempt_count();

	if (count & HARDIRQ_MASK)
		return "in an interrupt handler";
	if (count & SOFTIRQ_OFFSET)
		return "in a softirq";
	if (kernel_irqs_disabled())
		return "with interrupts off";
	if (count & SOFTIRQ_MASK)
		return "with softirqs off";
	if (count)
		return "with preemption off";
	return kernel_rcu_depth() ? "inside rcu_read_lock()" : NULL;
}

void kernel_might_sleep(const char *what)
{
	const char *why = why_atomic();
	const struct lock_hold *hold;

	if (!why)
		return;
	for (hold = lock_newest_hold(); hold; hold = hold->older)
		if (lock_mode_spins(hold->mode))
			check_fail_with("sleep-in-atomic", hold->lock->address,
					"locked by", &hold->since,
					"%s may sleep, but spinlock %s is held",
					what, lock_name(hold->lock));
	check_fail("sleep-in-atomic", NULL, "%s may sleep, but is called %s",
		   what, why);
}

void __might_sleep(const char *file, int line)
{
	kernel_might_sleep("this function");
}

/* cond_resched() calls this. @offsets is not 0 for its forms that drop a lock. */
void __might_resched(const char *file, int line, unsigned int offsets)
{
	if (!offsets)
		kernel_might_sleep("cond_resched()");
	kernel_spin_for(0);
}

void kernel_check_balanced(const char *what)
{
	const struct lock_hold *hold = lock_newest_hold();
	const struct moment *srcu_since = srcu_reading_since();
	const char *why = why_atomic();

	if (hold)
		check_fail_with("lock-imbalance", hold->lock->address,
				"locked by", &hold->since,
				"%s ends with %s held", what,
				lock_name(hold->lock));
	if (srcu_since)
		check_fail_with("rcu-lock-imbalance", NULL, "locked by",
				srcu_since, "%s ends inside srcu_read_lock()",
				what);
	if (why)
		check_fail(kernel_rcu_depth() ? "rcu-lock-imbalance" :
						"atomic-imbalance",
			   NULL, "%s ends %s", what, why);
}
