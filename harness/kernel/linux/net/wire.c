// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "kernel/linux/net/wire.h"

#include <linux/interrupt.h>
#include <linux/timer.h>

#include "kernel/irq.h"
#include "sim/sim.h"
#include "sim/trace.h"

/* This is longer than a QP's shortest timeouts, and shorter than its usual ones. */
#define DELAY_MS 20

struct late_frame {
	struct timer_list timer;
	struct wire_frame *frame;
};

static struct wire_frame *first, *last;

static void raise_receive_softirq(void)
{
	kernel_raise_softirq_on(sim_nr_cpus() - 1, NET_RX_SOFTIRQ);
}

/* Each frame is a unit of its own, so that a schedule can name it. */
static void receive_one(void)
{
	struct wire_frame *frame = first;

	if (!frame)
		return;
	first = frame->next;
	sim_acquire(frame);
	trace_effect(frame);
	rcu_read_lock();
	frame->arrive(frame);
	rcu_read_unlock();
	if (first)
		raise_receive_softirq();
}

void wire_send(struct wire_frame *frame)
{
	frame->next = NULL;
	if (first)
		last->next = frame;
	else
		first = frame;
	last = frame;
	trace_cause(frame);
	sim_release(frame);
	kernel_open_softirq(NET_RX_SOFTIRQ, receive_one);
	raise_receive_softirq();
}

static void end_delay(struct timer_list *timer)
{
	wire_send(container_of(timer, struct late_frame, timer)->frame);
}

void wire_send_late(struct wire_frame *frame)
{
	struct late_frame *late = sim_scratch(sizeof(*late));

	late->frame = frame;
	timer_setup(&late->timer, end_delay, 0);
	mod_timer(&late->timer, jiffies + msecs_to_jiffies(DELAY_MS));
}
