/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * A work item runs once for any number of queue_work() calls before it starts.
 * On one queue it never runs beside itself, and it may free itself. Only an
 * ordered queue promises an order among items. cancel_work_sync() copes with
 * an item that queues itself, and does not stop a later queue_work().
 *
 * Delayed work is pending from the start of its delay, but flush_work() and
 * flush_workqueue() do not wait for it until the delay is over.
 *
 * Edges: queue_work(), even one that returns false -> the run -> the item's
 * next run, and whatever flushes or cancels it.
 */
#ifndef _LINUX_WORKQUEUE_H
#define _LINUX_WORKQUEUE_H

#include <linux/list.h>
#include <linux/smp.h>
#include <linux/timer.h>

#include "kernel/watch.h"

struct workqueue_struct;
struct work_struct;

typedef void (*work_func_t)(struct work_struct *work);

struct work_struct {
	atomic_long_t data;
	struct list_head entry;
	work_func_t func;
};

struct delayed_work {
	struct work_struct work;
	struct timer_list timer;
	struct workqueue_struct *wq;
	int cpu;
};

struct rcu_work {
	struct work_struct work;
	struct rcu_head rcu;
	struct workqueue_struct *wq;
};

#define WORK_STRUCT_PENDING 1
#define WORK_CPU_UNBOUND NR_CPUS

enum {
	WQ_BH = 1 << 0,
	WQ_UNBOUND = 1 << 1,
	WQ_MEM_RECLAIM = 1 << 3,
	WQ_HIGHPRI = 1 << 4,
	WQ_SYSFS = 1 << 6,
	WQ_PERCPU = 1 << 8,
	__WQ_ORDERED = 1 << 17,
	WQ_MAX_ACTIVE = 512,
	WQ_UNBOUND_MAX_ACTIVE = WQ_MAX_ACTIVE,
};

static inline void INIT_WORK(struct work_struct *work, work_func_t func)
{
	kernel_check_may_init(work, sizeof(*work));
	work->data.counter = 0;
	INIT_LIST_HEAD(&work->entry);
	work->func = func;
}

void delayed_work_timer_fn(struct timer_list *timer);

static inline void INIT_DELAYED_WORK(struct delayed_work *dwork,
				     work_func_t func)
{
	INIT_WORK(&dwork->work, func);
	timer_setup(&dwork->timer, delayed_work_timer_fn, TIMER_IRQSAFE);
}

#define INIT_RCU_WORK(rwork, func) INIT_WORK(&(rwork)->work, func)

#define __WORK_INITIALIZER(name, function) \
	{ .entry = LIST_HEAD_INIT((name).entry), .func = (function) }
#define DECLARE_WORK(name, function) \
	struct work_struct name = __WORK_INITIALIZER(name, function)
#define DECLARE_DELAYED_WORK(name, function)                        \
	struct delayed_work name = {                                \
		.work = __WORK_INITIALIZER((name).work, function),  \
		.timer = __TIMER_INITIALIZER(delayed_work_timer_fn, \
					     TIMER_IRQSAFE),        \
	}

#define to_delayed_work(item) container_of(item, struct delayed_work, work)
#define delayed_work_pending(dwork) work_pending(&(dwork)->work)
#define work_pending(work) test_bit(0, (unsigned long *)&(work)->data)

extern struct workqueue_struct *system_wq, *system_percpu_wq,
	*system_highpri_wq, *system_long_wq, *system_unbound_wq, *system_dfl_wq,
	*system_dfl_long_wq, *system_freezable_wq, *system_power_efficient_wq,
	*system_freezable_power_efficient_wq, *system_bh_wq,
	*system_bh_highpri_wq;

__printf(1, 4) struct workqueue_struct *alloc_workqueue(const char *fmt,
							unsigned int flags,
							int max_active, ...);
#define alloc_ordered_workqueue(fmt, flags, ...)                     \
	alloc_workqueue(fmt, WQ_UNBOUND | __WQ_ORDERED | (flags), 1, \
			##__VA_ARGS__)
#define create_singlethread_workqueue(name) \
	alloc_ordered_workqueue("%s", WQ_MEM_RECLAIM, name)
void __flush_workqueue(struct workqueue_struct *wq);
void drain_workqueue(struct workqueue_struct *wq);
void destroy_workqueue(struct workqueue_struct *wq);

bool queue_work_on(int cpu, struct workqueue_struct *wq,
		   struct work_struct *work);
bool flush_work(struct work_struct *work);
bool cancel_work(struct work_struct *work);
bool cancel_work_sync(struct work_struct *work);
/* These do stop a later queue_work(), until as many enable_work() calls. */
bool disable_work(struct work_struct *work);
bool disable_work_sync(struct work_struct *work);
bool enable_work(struct work_struct *work);

bool queue_delayed_work_on(int cpu, struct workqueue_struct *wq,
			   struct delayed_work *dwork, unsigned long delay);
bool mod_delayed_work_on(int cpu, struct workqueue_struct *wq,
			 struct delayed_work *dwork, unsigned long delay);
bool flush_delayed_work(struct delayed_work *dwork);
bool cancel_delayed_work(struct delayed_work *dwork);
bool cancel_delayed_work_sync(struct delayed_work *dwork);
bool disable_delayed_work(struct delayed_work *dwork);
bool disable_delayed_work_sync(struct delayed_work *dwork);
bool enable_delayed_work(struct delayed_work *dwork);

bool queue_rcu_work(struct workqueue_struct *wq, struct rcu_work *rwork);
/* Returns the item that the caller is running, or NULL if it is no worker. */
struct work_struct *current_work(void);

#define queue_delayed_work(wq, dwork, delay) \
	queue_delayed_work_on(WORK_CPU_UNBOUND, wq, dwork, delay)
#define mod_delayed_work(wq, dwork, delay) \
	mod_delayed_work_on(WORK_CPU_UNBOUND, wq, dwork, delay)
#define schedule_delayed_work(dwork, delay) \
	queue_delayed_work(system_wq, dwork, delay)
#define flush_workqueue(wq) __flush_workqueue(wq)
#define queue_work(wq, work) queue_work_on(WORK_CPU_UNBOUND, wq, work)
#define schedule_work(work) queue_work(system_wq, work)

#endif
