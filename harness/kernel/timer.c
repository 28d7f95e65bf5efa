// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * This file models timers. One that is due raises the timer softirq on its CPU,
 * and stays pending until that softirq takes it. The schedule decides when a
 * timer becomes due, since time may jump ahead at any point.
 */
#include "kernel/timer.h"

#include <linux/interrupt.h>
#include <linux/timer.h>

#include "check/finding.h"
#include "check/heap.h"
#include "kernel/clock.h"
#include "kernel/context.h"
#include "kernel/irq.h"
#include "kernel/watch.h"
#include "sim/sim.h"

/* timer_setup() leaves this in the bits of the flags that callers cannot set. */
#define SET_UP 0x2a51U

/* This is kept outside the timer, which its handler may free. */
struct armed_timer {
	struct armed_timer *next;
	struct timer_list *timer;
	uint64_t deadline;
	unsigned int cpu;
	bool due;
};

/* The earliest deadline comes first. */
static struct armed_timer *armed, *spares;
static const struct timer_list *running[SIM_MAX_CPUS];

static struct armed_timer **find_link(const struct timer_list *timer)
{
	struct armed_timer **link = &armed;

	while (*link && (*link)->timer != timer)
		link = &(*link)->next;
	return link;
}

/* Returns the CPU on which the handler of @timer runs, or -1. */
static int running_on(const struct timer_list *timer)
{
	for (int cpu = 0; cpu < SIM_MAX_CPUS; cpu++)
		if (running[cpu] == timer)
			return cpu;
	return -1;
}

void timer_check(const struct timer_list *timer)
{
	const struct armed_timer *entry = *find_link(timer);

	if (entry && (void *)timer->entry.pprev != entry)
		check_fail("work-corrupt", timer,
			   "a timer was overwritten while it was pending");
	if (!entry && timer->entry.next != TIMER_ENTRY_STATIC &&
	    (timer->flags & ~TIMER_INIT_FLAGS) != SET_UP)
		check_fail("work-corrupt", timer,
			   "a timer is used that timer_setup() has not set up");
}

static void mark_due(void);

static void set_alarm(void)
{
	const struct armed_timer *entry = armed;

	while (entry && entry->due)
		entry = entry->next;
	if (entry)
		sim_set_alarm(entry->deadline, mark_due);
	else
		sim_set_alarm(0, NULL);
}

static void mark_due(void)
{
	clock_update_jiffies();
	for (struct armed_timer *entry = armed; entry; entry = entry->next) {
		if (entry->due || entry->deadline > sim_now())
			continue;
		entry->due = true;
		kernel_raise_softirq_on(entry->cpu, TIMER_SOFTIRQ);
	}
	set_alarm();
}

static struct timer_list *first_due_here(void)
{
	for (const struct armed_timer *entry = armed; entry;
	     entry = entry->next)
		if (entry->due && entry->cpu == sim_cpu())
			return entry->timer;
	return NULL;
}

static void run_timer(struct timer_list *timer)
{
	void (*function)(struct timer_list *timer) = timer->function;
	const bool irq_safe = timer->flags & TIMER_IRQSAFE;

	timer_check(timer);
	timer_disarm(timer);
	trace_effect(timer);
	running[sim_cpu()] = timer;
	sim_acquire(timer);
	/* From here on, timer_delete() is too late. Delayed work has no such gap. */
	if (irq_safe)
		kernel_irqs_set_disabled(true);
	else
		sim_point(POINT_TIMER, NULL);

	function(timer);

	if (irq_safe)
		kernel_irqs_set_disabled(false);
	/* The timer may be gone, so its address serves only as a key. */
	sim_release(timer);
	running[sim_cpu()] = NULL;
	sim_wake(running);
}

static void timer_softirq(void)
{
	struct timer_list *timer = first_due_here();

	if (timer)
		run_timer(timer);
	if (first_due_here())
		kernel_raise_softirq_on(sim_cpu(), TIMER_SOFTIRQ);
}

/*
 * Linux may run a timer that is not pinned on any CPU. The default here is the
 * next one, where the handler can overlap with the code that armed it.
 */
static unsigned int cpu_for(const struct timer_list *timer, int cpu)
{
	if (cpu >= 0)
		return cpu % sim_nr_cpus();
	/* This is what keeps a handler from running beside itself. */
	if (running_on(timer) >= 0)
		return running_on(timer);
	if (timer->flags & TIMER_PINNED || sim_nr_cpus() == 1 ||
	    sim_choose_elsewhere(POINT_TIMER_CPU))
		return sim_cpu();
	return (sim_cpu() + 1) % sim_nr_cpus();
}

void timer_arm(struct timer_list *timer, unsigned long expires, int cpu)
{
	struct armed_timer *entry = spares ?: sim_scratch(sizeof(*entry));
	struct armed_timer **link = &armed;

	spares = entry->next;
	entry->timer = timer;
	entry->deadline = clock_deadline(expires);
	entry->cpu = cpu_for(timer, cpu);
	entry->due = false;
	while (*link && (*link)->deadline <= entry->deadline)
		link = &(*link)->next;
	entry->next = *link;
	*link = entry;

	timer->expires = expires;
	/* timer_pending() looks at this link. */
	timer->entry.pprev = (void *)entry;
	kernel_watch(timer, "free-while-queued", "a pending timer", "armed by");
	trace_cause(timer);
	sim_release(timer);
	kernel_open_softirq(TIMER_SOFTIRQ, timer_softirq);
	set_alarm();
}

bool timer_disarm(struct timer_list *timer)
{
	struct armed_timer **link = find_link(timer);
	struct armed_timer *entry = *link;

	if (!entry)
		return false;
	*link = entry->next;
	entry->next = spares;
	spares = entry;
	timer->entry.pprev = NULL;
	kernel_unwatch(timer);
	set_alarm();
	return true;
}

/* A tree with this macro has the older names of these two. */
#ifdef __init_timer
#define timer_init_key init_timer_key
#define timer_delete_sync_try try_to_del_timer_sync
#endif

void timer_init_key(struct timer_list *timer,
		    void (*function)(struct timer_list *timer),
		    unsigned int flags, const char *name,
		    struct lock_class_key *key)
{
	heap_check(timer);
	kernel_check_may_init(timer, sizeof(*timer));
	timer->entry.next = NULL;
	timer->entry.pprev = NULL;
	timer->function = function;
	timer->flags = (flags & TIMER_INIT_FLAGS) | SET_UP;
}

static void enter(struct timer_list *timer)
{
	sim_point(POINT_TIMER, timer);
	timer_check(timer);
}

/* A timer that has been shut down has no function, and stays off. */
static bool rearm(struct timer_list *timer, unsigned long expires, int cpu)
{
	const bool was_pending = timer_disarm(timer);

	if (timer->function)
		timer_arm(timer, expires, cpu);
	return was_pending;
}

int mod_timer(struct timer_list *timer, unsigned long expires)
{
	enter(timer);
	return rearm(timer, expires, -1);
}

int mod_timer_pending(struct timer_list *timer, unsigned long expires)
{
	enter(timer);
	return timer->entry.pprev && rearm(timer, expires, -1);
}

int timer_reduce(struct timer_list *timer, unsigned long expires)
{
	enter(timer);
	if (timer->entry.pprev && !time_before(expires, timer->expires))
		return 1;
	return rearm(timer, expires, -1);
}

void add_timer_on(struct timer_list *timer, int cpu)
{
	enter(timer);
	if (!WARN(timer->entry.pprev, "adding a timer that is pending"))
		rearm(timer, timer->expires, cpu);
}

void add_timer(struct timer_list *timer)
{
	add_timer_on(timer, -1);
}

int timer_delete(struct timer_list *timer)
{
	enter(timer);
	sim_acquire(timer);
	return timer_disarm(timer);
}

int timer_shutdown(struct timer_list *timer)
{
	const int was_pending = timer_delete(timer);

	timer->function = NULL;
	return was_pending;
}

int timer_delete_sync_try(struct timer_list *timer)
{
	enter(timer);
	if (running_on(timer) >= 0)
		return -1;
	sim_acquire(timer);
	return timer_disarm(timer);
}

/* The timer is taken off only after its handler, which may have armed it. */
int timer_delete_sync(struct timer_list *timer)
{
	enter(timer);
	WARN(in_hardirq() && !(timer->flags & TIMER_IRQSAFE),
	     "waiting for a timer in an interrupt handler");
	while (running_on(timer) >= 0) {
		sim_wait(running, "a timer's handler",
			 ACTOR_SOFTIRQ + running_on(timer));
		heap_check(timer);
	}
	sim_acquire(timer);
	return timer_disarm(timer);
}

int timer_shutdown_sync(struct timer_list *timer)
{
	const int was_pending = timer_delete_sync(timer);

	timer->function = NULL;
	return was_pending;
}
