// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * This file keeps the graph of lock classes, and searches it for cycles and for
 * paths from an irq-safe class to an irq-unsafe one.
 *
 * A recursive reader never waits for another reader. So a path cannot arrive at
 * a class as a recursive reader and go on from a shared hold of it, which is
 * lockdep's rule too.
 */
#include "kernel/lock_class.h"

#include <linux/kernel.h>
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
	struct lock_order *next, *next_to_inner;
	struct lock_kind *outer, *inner;
	bool from_shared, to_recursive;
	struct moment first_seen;
};

/* A class. Linux's headers have taken the name lock_class. */
struct lock_kind {
	struct lock_kind *next, *next_in_bucket;
	const char *name;
	const void *key;
	int subclass;
	/* The classes that were taken while this one was held. */
	struct lock_order *orders;
	/* The orders in which it was the inner one, those that closed a cycle too. */
	struct lock_order *taken_under;
	/*
	 * These are lockdep's usage states: when the class was first waited for
	 * in an interrupt, and first held with interrupts enabled. The second
	 * index is true for readers.
	 */
	struct moment *used_in[NR_LEVELS][2], *enabled[NR_LEVELS][2];
	/* These searches last came here. The index is true for a recursive reader. */
	unsigned int last_search[2];
	/* An interrupt can end up waiting for it. The second index is as above. */
	bool awaited_in[NR_LEVELS][2];
};

static const struct {
	const char *one, *all;
} level_names[] = {
	[LEVEL_HARD] = { "an interrupt", "interrupts" },
	[LEVEL_SOFT] = { "a softirq", "softirqs" },
};

static struct lock_kind *classes, *buckets[127];
static unsigned int nr_searches;

static struct lock_kind *find_class(const char *name, const void *key,
				    int subclass)
{
	struct lock_kind **bucket =
		&buckets[(uintptr_t)key % ARRAY_SIZE(buckets)];
	struct lock_kind *class;

	for (class = *bucket; class; class = class->next_in_bucket)
		if (class->key == key && class->subclass == subclass)
			return class;
	class = sim_scratch(sizeof(*class));
	class->name = name;
	class->key = key;
	class->subclass = subclass;
	class->next = classes;
	class->next_in_bucket = *bucket;
	classes = *bucket = class;
	return class;
}

struct lock_kind *lock_class_find(const char *name, const void *key)
{
	return find_class(name, key, 0);
}

struct lock_kind *lock_subclass(struct lock_kind *class, int subclass)
{
	return find_class(class->name, class->key, subclass);
}

const char *lock_class_name(const struct lock_kind *class)
{
	return class->name + (class->name[0] == '&');
}

/* Marks all that a waiter for @from can end up waiting for. */
static void mark_reachable(struct lock_kind *from, bool recursive)
{
	if (from->last_search[recursive] == nr_searches)
		return;
	from->last_search[recursive] = nr_searches;
	for (struct lock_order *order = from->orders; order;
	     order = order->next)
		if (!recursive || !order->from_shared)
			mark_reachable(order->inner, order->to_recursive);
}

static void search_from(struct lock_kind *from, bool recursive)
{
	nr_searches++;
	mark_reachable(from, recursive);
}

/* Tells whether the last search found a waiter that such a holder blocks. */
static bool blocks_search(const struct lock_kind *class, bool shared)
{
	return class->last_search[false] == nr_searches ||
	       (!shared && class->last_search[true] == nr_searches);
}

static NORETURN void report_inversion(const struct lock_kind *safe,
				      const struct moment *used_in,
				      const struct lock_kind *unsafe,
				      const struct moment *enabled,
				      enum interrupt_level level,
				      const void *lock)
{
	const bool inside = kernel_preempt_count() &
			    (level == LEVEL_HARD ? HARDIRQ_MASK :
						   SOFTIRQ_OFFSET);
	const char *role = inside ? "held open to it by" :
				    "taken in the handler by";
	const struct moment *other = inside ? enabled : used_in;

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

/* A reader in an interrupt is always a recursive one. */
static void check_irq_safe(struct lock_kind *safe, bool reader,
			   enum interrupt_level level, const void *lock)
{
	search_from(safe, reader);
	for (struct lock_kind *class = classes; class; class = class->next)
		for (int shared = 0; shared < 2; shared++)
			if (class->enabled[level][shared] &&
			    blocks_search(class, shared))
				report_inversion(safe,
						 safe->used_in[level][reader],
						 class,
						 class->enabled[level][shared],
						 level, lock);
}

/* Only a class that is in trouble leads to the search that names the path. */
static void check_inversions(const struct lock_kind *class,
			     enum interrupt_level level, const void *lock)
{
	const bool *awaited = class->awaited_in[level];

	if (!(class->enabled[level][false] && awaited[true]) &&
	    !((class->enabled[level][false] || class->enabled[level][true]) &&
	      awaited[false]))
		return;
	for (struct lock_kind *safe = classes; safe; safe = safe->next)
		for (int reader = 0; reader < 2; reader++)
			if (safe->used_in[level][reader])
				check_irq_safe(safe, reader, level, lock);
}

static void mark_awaited(struct lock_kind *class, bool recursive,
			 enum interrupt_level level, const void *lock)
{
	if (class->awaited_in[level][recursive])
		return;
	class->awaited_in[level][recursive] = true;
	check_inversions(class, level, lock);
	for (struct lock_order *order = class->orders; order;
	     order = order->next)
		if (!recursive || !order->from_shared)
			mark_awaited(order->inner, order->to_recursive, level,
				     lock);
}

/* Returns true if @new closes a cycle, which is then a known one. */
static bool check_cycle(struct lock_kind *outer, const struct lock_order *new,
			const void *lock)
{
	search_from(new->inner, new->to_recursive);
	if (!blocks_search(outer, new->from_shared))
		return false;
	for (struct lock_kind *class = classes; class; class = class->next) {
		for (const struct lock_order *back = class->orders; back;
		     back = back->next) {
			if (back->inner != outer ||
			    !blocks_search(class, back->from_shared))
				continue;
			check_report_with(
				"lock-order", lock, "opposite order by",
				&back->first_seen,
				"%s is taken under %s, which closes a cycle: %s was taken under %s",
				lock_class_name(new->inner),
				lock_class_name(outer), lock_class_name(outer),
				lock_class_name(class));
			return true;
		}
	}
	return false;
}

void lock_class_order(struct lock_kind *outer, bool outer_shared,
		      struct lock_kind *inner, enum lock_wait wait,
		      const void *lock)
{
	const bool recursive = wait == WAITS_RECURSIVE;
	struct lock_order **link = &inner->taken_under, *order;

	for (; (order = *link); link = &order->next_to_inner) {
		if (order->outer != outer ||
		    order->from_shared != outer_shared ||
		    order->to_recursive != recursive)
			continue;
		/* A busy lock is taken under many others, and mostly as it was last. */
		*link = order->next_to_inner;
		order->next_to_inner = inner->taken_under;
		inner->taken_under = order;
		return;
	}
	order = sim_scratch(sizeof(*order));
	order->outer = outer;
	order->inner = inner;
	order->next_to_inner = inner->taken_under;
	inner->taken_under = order;
	order->from_shared = outer_shared;
	order->to_recursive = recursive;
	/* With a cycle in the graph, every later order would seem to close one. */
	if (check_cycle(outer, order, lock))
		return;
	moment_capture(&order->first_seen);
	order->next = outer->orders;
	outer->orders = order;
	for (enum interrupt_level level = 0; level < NR_LEVELS; level++)
		if (outer->awaited_in[level][false] ||
		    (outer->awaited_in[level][true] && !outer_shared))
			mark_awaited(inner, recursive, level, lock);
}

/* Returns whether this is the first such use. */
static bool note_use(struct moment **first)
{
	if (*first)
		return false;
	*first = sim_scratch(sizeof(**first));
	moment_capture(*first);
	return true;
}

static void note_enabled(struct lock_kind *class, enum interrupt_level level,
			 bool shared, const void *lock)
{
	if (note_use(&class->enabled[level][shared]))
		check_inversions(class, level, lock);
}

void lock_class_use(struct lock_kind *class, const void *lock, bool shared,
		    bool waits)
{
	const int count = kernel_preempt_count();
	const enum interrupt_level level = count & HARDIRQ_MASK ? LEVEL_HARD :
								  LEVEL_SOFT;

	if (waits && count & (HARDIRQ_MASK | SOFTIRQ_OFFSET) &&
	    note_use(&class->used_in[level][shared]))
		mark_awaited(class, shared, level, lock);
	if (kernel_irqs_disabled())
		return;
	note_enabled(class, LEVEL_HARD, shared, lock);
	if (!(count & SOFTIRQ_MASK))
		note_enabled(class, LEVEL_SOFT, shared, lock);
}
