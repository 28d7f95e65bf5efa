// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * This file models preempt_disable(), local_bh_disable(), local_irq_disable()
 * and rcu_read_lock(), and the memory ordering that follows from them.
 */
#include <linux/preempt.h>

#include "check/finding.h"
#include "kernel/context.h"
#include "kernel/reader.h"
#include "sim/sim.h"

struct context {
	int preempt_count;
	unsigned int rcu_depth;
	enum sim_hold hold;
	bool irqs_disabled;
	bool was_migratable;
	unsigned short pin_depth;
};

/* This acts as a lock for the sections that disable one context on one CPU. */
struct exclusion {
	/* This is the actor plus one. It need not acquire its own release. */
	unsigned int last_holder;
};

static struct context contexts[NR_ACTORS + 1];
static struct exclusion exclusions[SIM_MAX_CPUS][HOLD_IRQS + 1];
/* Only the addresses matter, as keys for sim_release() and sim_acquire(). */
static char grace_period_began, reader_ended;

static struct context *own_context(void)
{
	return &contexts[sim_self()];
}

/* As in Linux, a section with preemption off is an RCU reader too. */
static void update_readers(const struct context *context)
{
	sim_set_reading(context->hold || context->rcu_depth);
}

/*
 * An interrupt suspends a task that only holds off other tasks, so the two are
 * not exclusive: an actor takes no part in the levels below its own.
 */
static enum sim_hold lowest_level(enum actor actor)
{
	if (actor < ACTOR_IRQ || actor >= ACTOR_WORKER)
		return HOLD_TASKS;
	return actor < ACTOR_SOFTIRQ ? HOLD_IRQS : HOLD_SOFTIRQS;
}

static void order_sections(enum actor self, enum sim_hold from,
			   enum sim_hold to)
{
	struct exclusion *levels = exclusions[sim_cpu()];

	for (enum sim_hold level = lowest_level(self); level <= HOLD_IRQS;
	     level++) {
		if (from < level && to >= level) {
			if (levels[level].last_holder != self + 1)
				sim_acquire(&levels[level]);
		} else if (from >= level && to < level) {
			sim_release(&levels[level]);
			levels[level].last_holder = self + 1;
		}
	}
}

static enum sim_hold hold_of(const struct context *context)
{
	if (context->irqs_disabled || context->preempt_count & HARDIRQ_MASK)
		return HOLD_IRQS;
	if (context->preempt_count & SOFTIRQ_MASK)
		return HOLD_SOFTIRQS;
	return context->preempt_count ? HOLD_TASKS : HOLD_NOTHING;
}

static void update_hold(struct context *context)
{
	const enum sim_hold hold = hold_of(context);

	if (hold == context->hold)
		return;
	order_sections(context - contexts, context->hold, hold);
	context->hold = hold;
	sim_hold_cpu(hold);
	update_readers(context);
}

int kernel_preempt_count(void)
{
	return own_context()->preempt_count;
}

void kernel_preempt_add(int count)
{
	struct context *context = own_context();

	context->preempt_count += count;
	update_hold(context);
}

void kernel_preempt_sub(int count)
{
	struct context *context = own_context();
	const int below_softirqs = SOFTIRQ_OFFSET - 1;
	const int softirqs = SOFTIRQ_MASK;

	if ((count & below_softirqs) >
	    (context->preempt_count & below_softirqs))
		check_fail("atomic-imbalance", NULL,
			   "preemption is enabled more often than disabled");
	if ((count & softirqs) > (context->preempt_count & softirqs))
		check_fail("atomic-imbalance", NULL,
			   "softirqs are enabled more often than disabled");
	context->preempt_count -= count;
	update_hold(context);
}

bool kernel_irqs_disabled(void)
{
	return own_context()->irqs_disabled;
}

bool kernel_irqs_set_disabled(bool disabled)
{
	struct context *context = own_context();
	const bool before = context->irqs_disabled;

	if (!disabled && context->preempt_count & HARDIRQ_MASK)
		check_fail("atomic-imbalance", NULL,
			   "an interrupt handler enables interrupts");
	context->irqs_disabled = disabled;
	update_hold(context);
	return before;
}

unsigned int kernel_cpu(void)
{
	return sim_read_cpu();
}

void kernel_migrate_disable(void)
{
	struct context *context = own_context();

	if (!context->pin_depth++)
		context->was_migratable = sim_set_migratable(sim_self(), false);
}

void kernel_migrate_enable(void)
{
	struct context *context = own_context();

	if (!context->pin_depth)
		check_fail("atomic-imbalance", NULL,
			   "migration is enabled more often than disabled");
	if (!--context->pin_depth)
		sim_set_migratable(sim_self(), context->was_migratable);
}

unsigned int kernel_nr_cpus(void)
{
	return sim_nr_cpus();
}

unsigned int kernel_rcu_depth(void)
{
	return own_context()->rcu_depth;
}

void kernel_rcu_enter(void)
{
	struct context *context = own_context();

	if (context->rcu_depth++)
		return;
	sim_acquire(&grace_period_began);
	update_readers(context);
}

void kernel_rcu_leave(void)
{
	struct context *context = own_context();

	if (--context->rcu_depth)
		return;
	sim_release(&reader_ended);
	update_readers(context);
}

static void for_each_exclusion(void (*visit)(struct exclusion *exclusion))
{
	for (unsigned int cpu = 0; cpu < sim_nr_cpus(); cpu++)
		for (enum sim_hold level = HOLD_TASKS; level <= HOLD_IRQS;
		     level++)
			visit(&exclusions[cpu][level]);
}

static void precede_later_sections(struct exclusion *exclusion)
{
	sim_release(exclusion);
	exclusion->last_holder = 0;
}

static void follow_earlier_sections(struct exclusion *exclusion)
{
	sim_acquire(exclusion);
}

void kernel_follow_cpu(unsigned int cpu)
{
	for (enum sim_hold level = HOLD_TASKS; level <= HOLD_IRQS; level++)
		follow_earlier_sections(&exclusions[cpu][level]);
}

void kernel_precede_cpu(unsigned int cpu)
{
	for (enum sim_hold level = HOLD_TASKS; level <= HOLD_IRQS; level++)
		precede_later_sections(&exclusions[cpu][level]);
}

void kernel_wait_for_readers(void)
{
	sim_release(&grace_period_began);
	for_each_exclusion(precede_later_sections);
	sim_wait_for_readers();
	sim_acquire(&reader_ended);
	for_each_exclusion(follow_earlier_sections);
}
