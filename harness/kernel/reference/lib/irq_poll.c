// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * A scheduled poller is on the list of the CPU that scheduled it. A CPU's list
 * is only touched there with interrupts off, or while that CPU is down.
 */
#include <linux/delay.h>
#include <linux/init.h>
#include <linux/interrupt.h>
#include <linux/irq_poll.h>
#include <linux/percpu.h>

#include "kernel/cpu_hotplug.h"
#include "kernel/watch.h"

/* After this much work, the softirq lets others have the CPU. */
#define SOFTIRQ_BUDGET 256

static DEFINE_PER_CPU(struct list_head, scheduled_pollers);

void irq_poll_init(struct irq_poll *iop, int weight, irq_poll_fn *poll)
{
	kernel_check_may_init(iop, sizeof(*iop));
	iop->state = 0;
	iop->weight = weight;
	iop->poll = poll;
	INIT_LIST_HEAD(&iop->list);
}

void irq_poll_sched(struct irq_poll *iop)
{
	unsigned long flags;

	if (test_bit(IRQ_POLL_F_DISABLE, &iop->state) ||
	    test_and_set_bit(IRQ_POLL_F_SCHED, &iop->state))
		return;

	kernel_watch(iop, "free-while-queued", "a scheduled irq_poll",
		     "scheduled by");
	local_irq_save(flags);
	list_add_tail(&iop->list, this_cpu_ptr(&scheduled_pollers));
	raise_softirq_irqoff(IRQ_POLL_SOFTIRQ);
	local_irq_restore(flags);
}

void irq_poll_complete(struct irq_poll *iop)
{
	unsigned long flags;

	local_irq_save(flags);
	list_del(&iop->list);
	kernel_unwatch(iop);
	clear_bit_unlock(IRQ_POLL_F_SCHED, &iop->state);
	local_irq_restore(flags);
}

void irq_poll_disable(struct irq_poll *iop)
{
	set_bit(IRQ_POLL_F_DISABLE, &iop->state);
	while (test_and_set_bit(IRQ_POLL_F_SCHED, &iop->state))
		msleep(1);
	clear_bit(IRQ_POLL_F_DISABLE, &iop->state);
}

void irq_poll_enable(struct irq_poll *iop)
{
	BUG_ON(!test_bit(IRQ_POLL_F_SCHED, &iop->state));
	clear_bit_unlock(IRQ_POLL_F_SCHED, &iop->state);
}

/* Called with interrupts off, which the handler runs without. */
static int give_turn(struct irq_poll *iop, struct list_head *pollers)
{
	const int weight = iop->weight;
	int done = 0;

	local_irq_enable();
	if (test_bit(IRQ_POLL_F_SCHED, &iop->state))
		done = iop->poll(iop, weight);
	local_irq_disable();

	/* It has completed, and may be gone. */
	if (done < weight)
		return done;
	if (test_bit(IRQ_POLL_F_DISABLE, &iop->state))
		irq_poll_complete(iop);
	else
		list_move_tail(&iop->list, pollers);
	return done;
}

static void irq_poll_softirq(void)
{
	struct list_head *pollers = this_cpu_ptr(&scheduled_pollers);
	int done = 0;

	local_irq_disable();
	while (done < SOFTIRQ_BUDGET && !list_empty(pollers))
		done += give_turn(list_first_entry(pollers, struct irq_poll,
						   list),
				  pollers);
	if (!list_empty(pollers))
		__raise_softirq_irqoff(IRQ_POLL_SOFTIRQ);
	local_irq_enable();
}

static int adopt_pollers(unsigned int dead_cpu)
{
	struct list_head *orphans = per_cpu_ptr(&scheduled_pollers, dead_cpu);

	local_irq_disable();
	while (!list_empty(orphans)) {
		list_move_tail(orphans->next, this_cpu_ptr(&scheduled_pollers));
		raise_softirq_irqoff(IRQ_POLL_SOFTIRQ);
	}
	local_irq_enable();
	return 0;
}

static int irq_poll_setup(void)
{
	int cpu;

	for_each_possible_cpu(cpu)
		INIT_LIST_HEAD(per_cpu_ptr(&scheduled_pollers, cpu));
	open_softirq(IRQ_POLL_SOFTIRQ, irq_poll_softirq);
	kernel_on_cpu_dead(adopt_pollers);
	return 0;
}
subsys_initcall(irq_poll_setup);
