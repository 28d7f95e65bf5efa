// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * This file models RCU's callbacks. An actor waits out a grace period for each
 * batch of them, and then runs the batch with softirqs off.
 *
 * By default ACTOR_RCU runs them all, as one offload thread would. The schedule
 * can instead leave a callback with its own CPU, where it may overlap and
 * overtake those of the other lists.
 */
#include <linux/preempt.h>
#include <linux/rcupdate.h>

#include "check/finding.h"
#include "kernel/context.h"
#include "kernel/reader.h"
#include "kernel/task.h"
#include "kernel/watch.h"
#include "sim/sim.h"

struct rcu_call {
	struct rcu_call *next;
	struct rcu_head *head;
	rcu_callback_t func;
};

struct callback_list {
	/* These callbacks have yet to start. */
	struct rcu_call *oldest, *newest;
	unsigned int nr_queued, nr_ended;
	/* This is 0 until the list is first used. */
	enum actor actor;
};

/* The first list is ACTOR_RCU's, and then each CPU has one. */
static struct callback_list lists[1 + SIM_MAX_CPUS];

#define for_each_list(list)                      \
	for (struct callback_list *list = lists; \
	     list < lists + ARRAY_SIZE(lists); list++)

void __rcu_read_lock(void)
{
	/* A grace period may slip in just before a reader. */
	if (!kernel_rcu_depth())
		sim_point(POINT_RCU_LOCK, NULL);
	kernel_rcu_enter();
}

void __rcu_read_unlock(void)
{
	if (!kernel_rcu_depth())
		check_fail("rcu-lock-imbalance", NULL,
			   "rcu_read_unlock() without rcu_read_lock()");
	kernel_rcu_leave();
}

void synchronize_rcu(void)
{
	kernel_might_sleep("synchronize_rcu()");
	sim_point(POINT_RCU_SYNC, NULL);
	kernel_wait_for_readers();
}

static void run_oldest_callback(struct callback_list *list)
{
	const struct rcu_call *call = list->oldest;

	sim_point(POINT_CALL_RCU, call->head);
	trace_effect(call->head);
	list->oldest = call->next;
	kernel_unwatch(call->head);
	kernel_preempt_add(SOFTIRQ_OFFSET);
	call->func(call->head);
	kernel_preempt_sub(SOFTIRQ_OFFSET);
	kernel_check_balanced("the RCU callback");
	sim_release(&list->nr_ended);
	list->nr_ended++;
	sim_wake(&list->nr_ended);
}

static void rcu_main(void)
{
	struct callback_list *list = lists;

	while (list->actor != sim_self())
		list++;
	while (list->oldest) {
		unsigned int batch_end;

		sim_begin();
		batch_end = list->nr_queued;
		sim_acquire(&list->nr_queued);
		kernel_wait_for_readers();
		while (list->nr_ended != batch_end)
			run_oldest_callback(list);
	}
}

static void check_not_queued(const struct rcu_head *head)
{
	for_each_list(list) for (struct rcu_call *call = list->oldest; call;
				 call = call->next) if (call->head == head)
		check_fail("double-call-rcu", head,
			   "call_rcu() on a head that is still queued");
}

static struct callback_list *choose_list(void)
{
	struct callback_list *own = &lists[1 + sim_cpu()];

	if (sim_nr_cpus() == 1 || !sim_choose_elsewhere(POINT_RCU_CPU)) {
		lists->actor = ACTOR_RCU;
		return lists;
	}
	own->actor = own->actor ?: task_get_actor();
	return own;
}

void call_rcu(struct rcu_head *head, rcu_callback_t func)
{
	struct callback_list *list;
	struct rcu_call *call;

	sim_point(POINT_CALL_RCU, head);
	if (kernel_is_watched(head))
		check_not_queued(head);
	list = choose_list();
	call = sim_scratch(sizeof(*call));
	call->head = head;
	call->func = func;
	if (list->oldest)
		list->newest->next = call;
	else
		list->oldest = call;
	list->newest = call;
	list->nr_queued++;
	trace_cause(head);
	kernel_watch(head, "free-while-queued", "a queued RCU callback",
		     "queued by");
	sim_release(&list->nr_queued);
	if (sim_is_idle(list->actor))
		sim_start(list->actor, sim_cpu(), rcu_main);
}

void rcu_barrier(void)
{
	unsigned int awaited[ARRAY_SIZE(lists)];

	kernel_might_sleep("rcu_barrier()");
	sim_point(POINT_RCU_SYNC, NULL);
	for_each_list(list) awaited[list - lists] = list->nr_queued;
	for_each_list(list)
	{
		while (list->nr_ended < awaited[list - lists])
			sim_wait(&list->nr_ended, "RCU callbacks", list->actor);
		if (list->nr_ended)
			sim_acquire(&list->nr_ended);
	}
}
