// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * This file models interrupts. Line n belongs to CPU n % cpus, whose interrupt
 * actor runs one handler at a time. A threaded handler has an actor of its own
 * on that CPU. synchronize_irq() waits only for a handler that has already
 * started, and for the thread that it has woken.
 */
#include "kernel/irq.h"

#include <linux/interrupt.h>

#include "check/finding.h"
#include "kernel/context.h"
#include "kernel/task.h"
#include "sim/trace.h"

struct irq_line {
	irq_handler_t handler, thread_fn;
	void *dev;
	const char *name;
	/* This count is odd while the handler runs. */
	unsigned int phase;
	/* This is 0 until the thread is first woken. */
	enum actor thread;
	bool thread_woken;
};

static struct irq_line lines[KERNEL_NR_IRQS];
/* Each CPU has a bit mask of the lines that are raised. */
static u32 pending[SIM_MAX_CPUS];

static unsigned int cpu_of(unsigned int irq)
{
	return irq % sim_nr_cpus();
}

/* These keys order callers before the start of a handler, and after its end. */
static const void *before_key(const struct irq_line *line)
{
	return &line->handler;
}

static const void *after_key(const struct irq_line *line)
{
	return &line->phase;
}

static bool thread_is_active(const struct irq_line *line)
{
	return line->thread && !sim_is_idle(line->thread);
}

static void irq_thread_main(void)
{
	struct irq_line *line = lines;

	while (line->thread != sim_self())
		line++;
	while (line->thread_woken) {
		sim_begin();
		line->thread_woken = false;
		trace_effect(&line->thread);
		sim_acquire(&line->thread);
		sim_acquire(before_key(line));
		line->thread_fn(line - lines, line->dev);
		kernel_check_balanced("the threaded interrupt handler");
		sim_release(after_key(line));
	}
	sim_wake(line);
}

static void wake_thread(struct irq_line *line)
{
	if (WARN(!line->thread_fn, "IRQ_WAKE_THREAD without a thread function"))
		return;
	line->thread = line->thread ?: task_get_actor();
	line->thread_woken = true;
	trace_cause(&line->thread);
	sim_release(&line->thread);
	if (sim_is_idle(line->thread))
		sim_start(line->thread, sim_cpu(), irq_thread_main);
}

static irqreturn_t only_wake_thread(int irq, void *dev)
{
	return IRQ_WAKE_THREAD;
}

static void handle(unsigned int irq)
{
	struct irq_line *line = &lines[irq];

	line->phase++;
	sim_acquire(before_key(line));
	kernel_irqs_set_disabled(true);
	kernel_preempt_add(HARDIRQ_OFFSET);
	if (line->handler(irq, line->dev) == IRQ_WAKE_THREAD)
		wake_thread(line);
	kernel_preempt_sub(HARDIRQ_OFFSET);
	kernel_irqs_set_disabled(false);
	kernel_check_balanced("the interrupt handler");
	sim_release(after_key(line));
	line->phase++;
	sim_wake(line);
}

static void irq_main(void)
{
	u32 *mine = &pending[sim_cpu()];

	do {
		unsigned int irq;

		sim_begin();
		/* free_irq() may have withdrawn it. */
		if (!*mine)
			return;
		irq = __builtin_ctz(*mine);
		*mine &= ~(1U << irq);
		handle(irq);
	} while (*mine);
}

void kernel_raise_irq(unsigned int irq)
{
	const unsigned int cpu = cpu_of(irq);

	if (irq >= KERNEL_NR_IRQS || !lines[irq].handler)
		return;
	sim_release(before_key(&lines[irq]));
	pending[cpu] |= 1U << irq;
	if (sim_is_idle(ACTOR_IRQ + cpu))
		sim_start(ACTOR_IRQ + cpu, cpu, irq_main);
}

int request_threaded_irq(unsigned int irq, irq_handler_t handler,
			 irq_handler_t thread_fn, unsigned long flags,
			 const char *name, void *dev)
{
	kernel_might_sleep("request_irq()");
	if (irq >= KERNEL_NR_IRQS || (!handler && !thread_fn))
		return -EINVAL;
	if (lines[irq].handler)
		return -EBUSY;
	lines[irq].handler = handler ?: only_wake_thread;
	lines[irq].thread_fn = thread_fn;
	lines[irq].dev = dev;
	lines[irq].name = name;
	sim_release(before_key(&lines[irq]));
	return 0;
}

static void wait_for_handler(unsigned int irq)
{
	struct irq_line *line = &lines[irq];
	const unsigned int phase = line->phase;

	sim_release(before_key(line));
	while (phase & 1 && line->phase == phase)
		sim_wait(line, "an interrupt handler", ACTOR_IRQ + cpu_of(irq));
	while (thread_is_active(line))
		sim_wait(line, "a threaded interrupt handler", line->thread);
	sim_acquire(after_key(line));
}

void synchronize_irq(unsigned int irq)
{
	kernel_might_sleep("synchronize_irq()");
	if (irq >= KERNEL_NR_IRQS)
		return;
	sim_point(POINT_IRQ_SYNC, &lines[irq]);
	wait_for_handler(irq);
}

const void *free_irq(unsigned int irq, void *dev)
{
	kernel_might_sleep("free_irq()");
	if (irq >= KERNEL_NR_IRQS)
		return NULL;
	sim_point(POINT_IRQ_SYNC, &lines[irq]);
	if (WARN(!lines[irq].handler || lines[irq].dev != dev,
		 "freeing an interrupt that was not requested"))
		return NULL;
	lines[irq].handler = NULL;
	pending[cpu_of(irq)] &= ~(1U << irq);
	wait_for_handler(irq);
	return lines[irq].name;
}
