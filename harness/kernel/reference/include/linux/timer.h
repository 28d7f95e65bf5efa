/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * A timer's handler runs in a softirq, on any CPU, at any point after it was
 * armed; jiffies has then reached its expiry. It never runs beside itself, and
 * may free the timer. timer_delete() does not wait for a handler that has
 * started. timer_delete_sync() does, but only timer_shutdown_sync() also stops
 * a later mod_timer().
 *
 * Edges: arming -> the handler -> its next run, and a later deletion.
 */
#ifndef _LINUX_TIMER_H
#define _LINUX_TIMER_H

#include <linux/jiffies.h>
#include <linux/kernel.h>
#include <linux/lockdep.h>

struct timer_list {
	struct {
		void *next, *pprev;
	} entry;
	unsigned long expires;
	void (*function)(struct timer_list *timer);
	u32 flags;
};

#define TIMER_DEFERRABLE 0x00080000
#define TIMER_PINNED 0x00100000
#define TIMER_IRQSAFE 0x00200000
#define TIMER_INIT_FLAGS (TIMER_DEFERRABLE | TIMER_PINNED | TIMER_IRQSAFE)
#define TIMER_ENTRY_STATIC ((void *)0x300)

#define __TIMER_INITIALIZER(handler, kind)  \
	{ .entry.next = TIMER_ENTRY_STATIC, \
	  .function = (handler),            \
	  .flags = (kind) }
#define DEFINE_TIMER(name, handler) \
	struct timer_list name = __TIMER_INITIALIZER(handler, 0)

void timer_init_key(struct timer_list *timer,
		    void (*function)(struct timer_list *timer),
		    unsigned int flags, const char *name,
		    struct lock_class_key *key);
void add_timer(struct timer_list *timer);
void add_timer_on(struct timer_list *timer, int cpu);
int mod_timer(struct timer_list *timer, unsigned long expires);
int mod_timer_pending(struct timer_list *timer, unsigned long expires);
int timer_reduce(struct timer_list *timer, unsigned long expires);
int timer_delete(struct timer_list *timer);
int timer_delete_sync(struct timer_list *timer);
int timer_delete_sync_try(struct timer_list *timer);
int timer_shutdown(struct timer_list *timer);
int timer_shutdown_sync(struct timer_list *timer);

#define timer_setup(timer, function, flags) \
	timer_init_key(timer, function, flags, NULL, NULL)
#define timer_pending(timer) (READ_ONCE((timer)->entry.pprev) != NULL)
#define timer_container_of(variable, timer, member) \
	container_of(timer, typeof(*(variable)), member)

/* Older versions of Linux have these names. */
#define from_timer(variable, timer, member) \
	timer_container_of(variable, timer, member)
#define del_timer(timer) timer_delete(timer)
#define del_timer_sync(timer) timer_delete_sync(timer)

#endif
