// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * This file keeps the graph of lock classes, and searches it for cycles and for
 * paths from an irq-safe class to an irq-unsafe one.
 */
#include "kernel/lock_class.h"

#include <linux/preempt.h>

#include "check/finding.h"
#include "kernel/context.h"
#include "sim/sim.h"

enum interrupt_level {
	LEVEL_HARD,
	LEVEL_SOFT,
	NR_LEVELS,
};

struct lock_order {
	struct lock_order *next;
	struct lock_kind *inner;
	struct moment first_seen;
};

/* A class. Linux's headers have taken the name lock_class. */
struct lock_kind {
	struct lock_kind *next;
	const char *name;
	const void *key;
	/* The classes that were taken while this one was held. */
	struct lock_order *orders;
	/*
	 * These are lockdep's usage states: when the class was first waited for
	 * in an interrupt, and first held with interrupts enabled.
	 */
	struct moment *used_in[NR_LEVELS], *enabled[NR_LEVELS];
	unsigned int last_search;
};

static const struct {
	const char *one, *all;
} level_names[] = {
	[LEVEL_HARD] = { "an interrupt", "interrupts" },
	[LEVEL_SOFT] = { "a softirq", "softirqs" },
};

static struct lock_kind *classes;
static unsigned int nr_searches;

struct lock_kind *lock_class_find(const char *name, const void *key)
{
	struct lock_kind *class;

	for (class = classes; class; class = class->next)
		if (class->key == key && class->name == name)
			return class;
	class = sim_scratch(sizeof(*class));
	class->name = name;
	class->key = key;
	class->next = classes;
	classes = class;
	return class;
}

const char *lock_class_name(const struct lock_kind *class)
{
	return class->name + (class->name[0] == '&');
}

/* Marks @from and all that is taken under it with the number of this search. */
static void mark_reachable(struct lock_kind *from)
{
	if (from->last_search == nr_searches)
		return;
	from->last_search = nr_searches;
	for (struct lock_order *order = from->orders; order;
	     order = order->next)
		mark_reachable(order->inner);
}

static void search_from(struct lock_kind *from)
{
	nr_searches++;
	mark_reachable(from);
}

static bool was_reached(const struct lock_kind *class)
{
	return class->last_search == nr_searches;
}

static const struct lock_order *find_order(const struct lock_kind *outer,
					   const struct lock_kind *inner)
{
	const struct lock_order *order = outer->orders;

	while (order && order->inner != inner)
		order = order->next;
	return order;
}

static NORETURN void report_inversion(const struct lock_kind *safe,
				      const struct lock_kind *unsafe,
				      enum interrupt_level level,
				      const void *lock)
{
	const bool inside = kernel_preempt_count() &
			    (level == LEVEL_HARD ? HARDIRQ_MASK :
						   SOFTIRQ_OFFSET);
	const char *role = inside ? "held open to it by" :
				    "taken in the handler by";
	const struct moment *other = inside ? unsafe->enabled[level] :
					      safe->used_in[level];

	if (safe == unsafe)
		check_fail_with("irq-unsafe-lock", lock, role, other,
				"%s is taken in %s, and also with %s on",
				lock_class_name(safe), level_names[level].one,
				level_names[level].all);
	check_fail_with(
		"irq-unsafe-lock", lock, role, other,
		"%s is taken in %s, and its holder can wait for %s, which is held with %s on",
		lock_class_name(safe), level_names[level].one,
		lock_class_name(unsafe), level_names[level].all);
}

static void check_inversions(enum interrupt_level level, const void *lock)
{
	for (struct lock_kind *safe = classes; safe; safe = safe->next) {
		if (!safe->used_in[level])
			continue;
		search_from(safe);
		for (struct lock_kind *class = classes; class;
		     class = class->next)
			if (was_reached(class) && class->enabled[level])
				report_inversion(safe, class, level, lock);
	}
}

static void check_cycle(struct lock_kind *outer, struct lock_kind *inner,
			const void *lock)
{
	search_from(inner);
	if (!was_reached(outer))
		return;
	for (struct lock_kind *class = classes; class; class = class->next) {
		const struct lock_order *back = find_order(class, outer);

		if (back && was_reached(class))
			check_fail_with(
				"lock-order", lock, "opposite order by",
				&back->first_seen,
				"%s is taken under %s, which closes a cycle: %s was taken under %s",
				lock_class_name(inner), lock_class_name(outer),
				lock_class_name(outer), lock_class_name(class));
	}
}

void lock_class_order(struct lock_kind *outer, struct lock_kind *inner,
		      const void *lock)
{
	struct lock_order *order;

	/* Without lockdep, the _nested forms do not say which comes first. */
	if (outer == inner || find_order(outer, inner))
		return;
	check_cycle(outer, inner, lock);
	order = sim_scratch(sizeof(*order));
	order->inner = inner;
	moment_capture(&order->first_seen);
	order->next = outer->orders;
	outer->orders = order;
	check_inversions(LEVEL_HARD, lock);
	check_inversions(LEVEL_SOFT, lock);
}

static void note_use(struct moment **uses, enum interrupt_level level,
		     const void *lock)
{
	if (uses[level])
		return;
	uses[level] = sim_scratch(sizeof(struct moment));
	moment_capture(uses[level]);
	check_inversions(level, lock);
}

void lock_class_use(struct lock_kind *class, const void *lock, bool waits)
{
	const int count = kernel_preempt_count();

	if (waits && count & HARDIRQ_MASK)
		note_use(class->used_in, LEVEL_HARD, lock);
	else if (waits && count & SOFTIRQ_OFFSET)
		note_use(class->used_in, LEVEL_SOFT, lock);
	if (kernel_irqs_disabled())
		return;
	note_use(class->enabled, LEVEL_HARD, lock);
	if (!(count & SOFTIRQ_MASK))
		note_use(class->enabled, LEVEL_SOFT, lock);
}
