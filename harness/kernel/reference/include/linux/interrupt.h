/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Interrupts. A handler never runs beside itself. synchronize_irq() waits for
 * one that is running, not for one that is pending; none runs after free_irq().
 * Edges: request_irq() -> each handler -> the next, and synchronize_irq().
 *
 * Softirqs run on the CPU that raised them, at any later time, as they do when
 * Linux hands them to ksoftirqd. Edge: the raise -> the action.
 *
 * Tasklets. A tasklet runs once for any number of tasklet_schedule() calls
 * before it starts, and never beside itself. Its memory is touched after its
 * callback returns. tasklet_kill() waits until it is neither scheduled nor
 * running, and does not stop a later tasklet_schedule().
 * Edges: tasklet_schedule() -> each run -> the next, kill and disable.
 */
#ifndef _LINUX_INTERRUPT_H
#define _LINUX_INTERRUPT_H

#include <linux/atomic.h>
#include <linux/bottom_half.h>
#include <linux/irqflags.h>
#include <linux/kernel.h>

#include "kernel/irq.h"

typedef enum irqreturn {
	IRQ_NONE,
	IRQ_HANDLED,
	IRQ_WAKE_THREAD,
} irqreturn_t;

typedef irqreturn_t (*irq_handler_t)(int irq, void *dev);

int __must_check request_threaded_irq(unsigned int irq, irq_handler_t handler,
				      irq_handler_t thread_fn,
				      unsigned long flags, const char *name,
				      void *dev);
#define request_irq(irq, handler, flags, name, dev) \
	request_threaded_irq(irq, handler, NULL, flags, name, dev)
const void *free_irq(unsigned int irq, void *dev);
void synchronize_irq(unsigned int irq);

enum {
	TIMER_SOFTIRQ,
	IRQ_POLL_SOFTIRQ,
	TASKLET_SOFTIRQ,
	NR_SOFTIRQS,
};

#define open_softirq(nr, action) kernel_open_softirq(nr, action)
void __raise_softirq_irqoff(unsigned int nr);
void raise_softirq_irqoff(unsigned int nr);

struct tasklet_struct {
	struct tasklet_struct *next;
	unsigned long state;
	atomic_t count;
	bool use_callback;
	union {
		void (*func)(unsigned long data);
		void (*callback)(struct tasklet_struct *t);
	};
	unsigned long data;
};

enum {
	TASKLET_STATE_SCHED,
	TASKLET_STATE_RUN,
};

#define from_tasklet(var, t, member) container_of(t, typeof(*var), member)

void tasklet_setup(struct tasklet_struct *t,
		   void (*callback)(struct tasklet_struct *t));
void tasklet_init(struct tasklet_struct *t, void (*func)(unsigned long data),
		  unsigned long data);
void __tasklet_schedule(struct tasklet_struct *t);
void tasklet_unlock_wait(struct tasklet_struct *t);
void tasklet_kill(struct tasklet_struct *t);

static inline void tasklet_schedule(struct tasklet_struct *t)
{
	if (!test_and_set_bit(TASKLET_STATE_SCHED, &t->state))
		__tasklet_schedule(t);
}

static inline void tasklet_disable(struct tasklet_struct *t)
{
	atomic_inc(&t->count);
	tasklet_unlock_wait(t);
}

#define tasklet_enable(t) kernel_tasklet_enable(t)

#endif
