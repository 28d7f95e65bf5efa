/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * A work item runs once for any number of queue_work() calls before it starts.
 * On one queue it never runs beside itself, and it may free itself. Only an
 * ordered queue promises an order among items. cancel_work_sync() copes with
 * an item that queues itself, and does not stop a later queue_work().
 *
 * Edges: queue_work(), even one that returns false -> the run -> the item's
 * next run, and whatever flushes or cancels it.
 */
#ifndef _LINUX_WORKQUEUE_H
#define _LINUX_WORKQUEUE_H

#include <linux/list.h>
#include <linux/smp.h>

#include "kernel/watch.h"

struct workqueue_struct;
struct work_struct;

typedef void (*work_func_t)(struct work_struct *work);

struct work_struct {
	atomic_long_t data;
	struct list_head entry;
	work_func_t func;
};

#define WORK_STRUCT_PENDING 1
#define WORK_CPU_UNBOUND NR_CPUS

enum {
	WQ_UNBOUND = 1 << 1,
	WQ_MEM_RECLAIM = 1 << 3,
	WQ_HIGHPRI = 1 << 4,
	WQ_SYSFS = 1 << 6,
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

#define work_pending(work) test_bit(0, (unsigned long *)&(work)->data)

extern struct workqueue_struct *system_wq, *system_percpu_wq,
	*system_highpri_wq, *system_long_wq, *system_unbound_wq, *system_dfl_wq;

__printf(1, 4) struct workqueue_struct *alloc_workqueue(const char *fmt,
							unsigned int flags,
							int max_active, ...);
#define alloc_ordered_workqueue(fmt, flags, ...) \
	alloc_workqueue(fmt, WQ_UNBOUND | (flags), 1, ##__VA_ARGS__)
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

#define flush_workqueue(wq) __flush_workqueue(wq)
#define queue_work(wq, work) queue_work_on(WORK_CPU_UNBOUND, wq, work)
#define schedule_work(work) queue_work(system_wq, work)

#endif
