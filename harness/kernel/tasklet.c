// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * Tasklets. Linux retries one that is disabled, or running on another CPU, in a
 * loop. Here it is parked until it can run, which costs the search no steps.
 */
#include <linux/interrupt.h>

#include "check/heap.h"
#include "kernel/context.h"
#include "kernel/irq.h"
#include "kernel/marked.h"
#include "kernel/watch.h"
#include "sim/sim.h"

#define SCHEDULED (1UL << TASKLET_STATE_SCHED)
#define RUNNING (1UL << TASKLET_STATE_RUN)

static struct tasklet_struct *queued[SIM_MAX_CPUS], *parked[SIM_MAX_CPUS];

/* Returns the link in @list that points to @t, or else to NULL. */
static struct tasklet_struct **find_link(struct tasklet_struct **list,
					 const struct tasklet_struct *t)
{
	while (*list && *list != t)
		list = &(*list)->next;
	return list;
}

static void append(struct tasklet_struct **list, struct tasklet_struct *t)
{
	t->next = NULL;
	*find_link(list, NULL) = t;
}

static void unpark(struct tasklet_struct *t)
{
	if (t->state & RUNNING || t->count.counter)
		return;
	for (unsigned int cpu = 0; cpu < SIM_MAX_CPUS; cpu++) {
		struct tasklet_struct **link = find_link(&parked[cpu], t);

		if (!*link)
			continue;
		*link = t->next;
		append(&queued[cpu], t);
		kernel_raise_softirq_on(cpu, TASKLET_SOFTIRQ);
	}
}

/* Sets @bit in the state of @t, and returns true if it was clear. */
static bool try_set_state(struct tasklet_struct *t, unsigned long bit)
{
	return !(bit & marked_modify(POINT_SET_BIT, &t->state, sizeof(t->state),
				     MARKED_FULL, MARKED_OR, bit));
}

static void clear_state(struct tasklet_struct *t, unsigned long bit)
{
	marked_modify(POINT_CLEAR_BIT, &t->state, sizeof(t->state), MARKED_FULL,
		      MARKED_AND, ~bit);
	sim_wake(t);
}

static void run_or_park(struct tasklet_struct *t)
{
	if (!try_set_state(t, RUNNING)) {
		append(&parked[sim_cpu()], t);
		return;
	}
	if (marked_load(POINT_ATOMIC_READ, &t->count, sizeof(t->count),
			MARKED_ACQUIRE)) {
		append(&parked[sim_cpu()], t);
	} else {
		clear_state(t, SCHEDULED);
		kernel_unwatch(t);
		if (t->use_callback)
			t->callback(t);
		else
			t->func(t->data);
	}
	clear_state(t, RUNNING);
	unpark(t);
}

static void tasklet_softirq(void)
{
	struct tasklet_struct *list = queued[sim_cpu()];

	queued[sim_cpu()] = NULL;
	while (list) {
		struct tasklet_struct *t = list;

		list = t->next;
		run_or_park(t);
	}
}

static void reset(struct tasklet_struct *t)
{
	heap_check(t);
	kernel_check_may_init(t, sizeof(*t));
	t->next = NULL;
	t->state = 0;
	t->count.counter = 0;
}

void tasklet_setup(struct tasklet_struct *t,
		   void (*callback)(struct tasklet_struct *t))
{
	reset(t);
	t->use_callback = true;
	t->callback = callback;
	t->data = 0;
}

void tasklet_init(struct tasklet_struct *t, void (*func)(unsigned long data),
		  unsigned long data)
{
	reset(t);
	t->use_callback = false;
	t->func = func;
	t->data = data;
}

void __tasklet_schedule(struct tasklet_struct *t)
{
	sim_point(POINT_TASKLET, t);
	kernel_watch(t, "free-while-queued", "a scheduled tasklet",
		     "scheduled by");
	append(&queued[sim_cpu()], t);
	kernel_open_softirq(TASKLET_SOFTIRQ, tasklet_softirq);
	kernel_raise_softirq_on(sim_cpu(), TASKLET_SOFTIRQ);
}

void kernel_tasklet_enable(struct tasklet_struct *t)
{
	marked_modify(POINT_ATOMIC_RMW, &t->count, sizeof(t->count),
		      MARKED_RELEASE, MARKED_ADD, -1);
	unpark(t);
}

void tasklet_unlock_wait(struct tasklet_struct *t)
{
	kernel_might_sleep("waiting for a tasklet");
	while (RUNNING & marked_load(POINT_TEST_BIT, &t->state,
				     sizeof(t->state), MARKED_ACQUIRE))
		sim_wait(t, "a running tasklet", ACTOR_NONE);
}

void tasklet_kill(struct tasklet_struct *t)
{
	kernel_might_sleep("tasklet_kill()");
	while (!try_set_state(t, SCHEDULED))
		sim_wait(t, "a scheduled tasklet", ACTOR_NONE);
	tasklet_unlock_wait(t);
	clear_state(t, SCHEDULED);
}
