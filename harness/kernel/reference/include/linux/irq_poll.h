/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Polling in softirq context. Once scheduled, the handler is called until it
 * uses less than its budget, by when it must have called irq_poll_complete().
 *
 * irq_poll_disable() waits until the poller is not scheduled, and keeps it so.
 * It does not wait for the rest of a handler that has called
 * irq_poll_complete(), and another CPU may by then be in the handler too.
 *
 * Edges: irq_poll_sched() -> the handler; irq_poll_complete() -> the next
 * irq_poll_sched() or irq_poll_disable().
 */
#ifndef _LINUX_IRQ_POLL_H
#define _LINUX_IRQ_POLL_H

#include <linux/list.h>

struct irq_poll;
typedef int(irq_poll_fn)(struct irq_poll *iop, int budget);

struct irq_poll {
	struct list_head list;
	unsigned long state;
	int weight;
	irq_poll_fn *poll;
};

enum {
	IRQ_POLL_F_SCHED,
	IRQ_POLL_F_DISABLE,
};

void irq_poll_init(struct irq_poll *iop, int weight, irq_poll_fn *poll);
void irq_poll_sched(struct irq_poll *iop);
void irq_poll_complete(struct irq_poll *iop);
void irq_poll_disable(struct irq_poll *iop);
void irq_poll_enable(struct irq_poll *iop);

#endif
