// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* What interrupts, tasklets and irq_poll promise, and what they do not. */
#include <linux/delay.h>
#include <linux/interrupt.h>
#include <linux/irq_poll.h>
#include <linux/smp.h>
#include <linux/slab.h>

#include "kernel/boot.h"
#include "kernel/cpu_hotplug.h"
#include "tasks.h"

static struct tasklet_struct tasklet;
static struct irq_poll poller;
static atomic_t began, ended;
static int plain;

static void do_a_little(void)
{
	const int before = atomic_inc_return(&began) - 1;

	plain++;
	EXPECT(atomic_inc_return(&ended) == before + 1);
}

static irqreturn_t handler(int irq, void *dev)
{
	do_a_little();
	return IRQ_HANDLED;
}

/* Interrupt n is on CPU n, and the scenario on CPU 0. */
static void raise_interrupt(unsigned int irq)
{
	EXPECT(!request_irq(irq, handler, 0, "test", NULL));
	kernel_raise_irq(irq);
}

static void synchronize_waits_for_a_running_handler(void)
{
	int running;

	raise_interrupt(1);
	running = atomic_read(&began);
	synchronize_irq(1);
	EXPECT(atomic_read(&ended) >= running);
}

static void but_not_for_a_pending_one(void)
{
	raise_interrupt(1);
	synchronize_irq(1);
	WITNESS(!atomic_read(&ended));
}

static void no_handler_runs_after_free_irq(void)
{
	int before;

	raise_interrupt(1);
	free_irq(1, NULL);
	before = plain;
	kernel_raise_irq(1);
	msleep(1);
	EXPECT(plain == before);
}

static void irqs_off_keeps_own_cpu_quiet(void)
{
	raise_interrupt(0);
	local_irq_disable();
	do_a_little();
	local_irq_enable();
}

static void but_not_the_others(void)
{
	raise_interrupt(1);
	local_irq_disable();
	plain++;
	local_irq_enable();
}

static void run_tasklet(struct tasklet_struct *t)
{
	do_a_little();
}

static void schedule_tasklet(void)
{
	tasklet_schedule(&tasklet);
}

static void tasklet_never_beside_itself(void)
{
	tasklet_setup(&tasklet, run_tasklet);
	together(schedule_tasklet, schedule_tasklet);
	tasklet_kill(&tasklet);
	EXPECT(plain == 1 || plain == 2);
}

static void kill_does_not_stop_later_scheduling(void)
{
	tasklet_setup(&tasklet, run_tasklet);
	tasklet_kill(&tasklet);
	schedule_tasklet();
	tasklet_kill(&tasklet);
	EXPECT(plain == 1);
}

static void disabled_tasklet_waits(void)
{
	tasklet_setup(&tasklet, run_tasklet);
	tasklet_disable(&tasklet);
	schedule_tasklet();
	msleep(1);
	EXPECT(!atomic_read(&began));
	tasklet_enable(&tasklet);
	tasklet_kill(&tasklet);
	EXPECT(plain == 1);
}

static void tasklet_freed_while_scheduled(void)
{
	struct tasklet_struct *t = kmalloc(sizeof(*t), GFP_KERNEL);

	tasklet_setup(t, run_tasklet);
	local_bh_disable();
	tasklet_schedule(t);
	kfree(t);
}

/* Uses its whole budget twice, and still has something to do once complete. */
static int poll_thrice(struct irq_poll *iop, int budget)
{
	if (++plain < 3)
		return budget;
	atomic_inc(&began);
	irq_poll_complete(iop);
	atomic_inc(&ended);
	return 0;
}

static void schedule_poller(void)
{
	irq_poll_sched(&poller);
}

static void disable_poller(void)
{
	while (!atomic_read(&began))
		msleep(1);
	irq_poll_disable(&poller);
	EXPECT(plain == 3);
}

static void with_poller(void (*other)(void))
{
	kernel_boot(0);
	irq_poll_init(&poller, 4, poll_thrice);
	together(schedule_poller, other);
	kernel_shutdown();
}

static void disable_and_schedule(void)
{
	disable_poller();
	schedule_poller();
	msleep(1);
	EXPECT(plain == 3);
}

static void polls_until_complete_and_stays_disabled(void)
{
	with_poller(disable_and_schedule);
}

static void disable_and_look(void)
{
	disable_poller();
	WITNESS(!atomic_read(&ended));
}

static void disable_does_not_wait_for_the_handler(void)
{
	with_poller(disable_and_look);
}

static int poll_and_tell(struct irq_poll *iop, int budget)
{
	plain = smp_processor_id();
	irq_poll_complete(iop);
	atomic_inc_return(&ended);
	return 0;
}

static void cycle_first_cpu(void)
{
	kernel_cycle_cpu(0);
	while (!atomic_read_acquire(&ended))
		msleep(1);
}

static void cpu_goes_down_under_a_poller(void)
{
	kernel_boot(0);
	irq_poll_init(&poller, 4, poll_and_tell);
	together(schedule_poller, cycle_first_cpu);
	msleep(1);
	EXPECT(atomic_read(&ended) == 1);
	kernel_shutdown();
}

static void and_another_adopts_it(void)
{
	cpu_goes_down_under_a_poller();
	WITNESS(plain == 1);
}

static void poller_freed_while_scheduled(void)
{
	struct irq_poll *iop = kmalloc(sizeof(*iop), GFP_KERNEL);

	kernel_boot(0);
	irq_poll_init(iop, 4, poll_thrice);
	local_bh_disable();
	irq_poll_sched(iop);
	kfree(iop);
}

const struct scenario scenarios[] = {
	HOLDS(synchronize_waits_for_a_running_handler),
	MAY_FIND(but_not_for_a_pending_one, "witness"),
	HOLDS(no_handler_runs_after_free_irq),
	HOLDS(irqs_off_keeps_own_cpu_quiet),
	RACES(but_not_the_others),
	HOLDS(tasklet_never_beside_itself),
	HOLDS(kill_does_not_stop_later_scheduling),
	HOLDS(disabled_tasklet_waits),
	FINDS(tasklet_freed_while_scheduled, "free-while-queued"),
	HOLDS(polls_until_complete_and_stays_disabled),
	MAY_FIND(disable_does_not_wait_for_the_handler, "witness"),
	HOLDS(cpu_goes_down_under_a_poller),
	MAY_FIND(and_another_adopts_it, "witness"),
	FINDS(poller_freed_while_scheduled, "free-while-queued"),
	{},
};
