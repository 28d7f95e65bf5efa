// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The audit, fed by hand with right and wrong completions. */
#include "rdma/completion_audit.h"
#include "sim/sim.h"
#include "scenario.h"

#define SIZE 4

static struct audit_cq *cq;
static struct audit_queue *queue;
static struct audit_request *requests[SIZE];

/* Posts two requests that are due. The second is signalled. */
static void set_up(enum audit_poller context, bool first_signalled)
{
	sim_begin();
	cq = audit_open_cq(NULL, SIZE, context);
	queue = audit_open_queue(cq, SIZE);
	requests[0] = audit_post(queue, first_signalled);
	requests[1] = audit_post(queue, true);
	audit_expect(queue, 2);
	sim_release(&cq);
}

static void poll_directly(unsigned int index, bool success)
{
	audit_begin_poll(cq);
	audit_complete(requests[index], success);
	audit_end_poll(cq);
}

static void poller(void)
{
	sim_begin();
	sim_acquire(&cq);
	audit_complete(requests[0], true);
	audit_complete(requests[1], true);
}

static void completes_in_order(void)
{
	set_up(AUDIT_DIRECT, true);
	EXPECT(audit_room(queue) == SIZE - 2);
	poll_directly(0, true);
	EXPECT(audit_is_owed(queue));
	poll_directly(1, true);
	EXPECT(!audit_is_owed(queue) && audit_room(queue) == SIZE);
	audit_close_cq(cq);
}

static void completes_out_of_order(void)
{
	set_up(AUDIT_DIRECT, true);
	poll_directly(1, true);
}

static void overlapping_polls_give_up_order(void)
{
	set_up(AUDIT_DIRECT, true);
	audit_begin_poll(cq);
	poll_directly(1, true);
	poll_directly(0, true);
	EXPECT(!audit_is_ordered(cq) && audit_room(queue) == SIZE);
}

static void completes_twice(void)
{
	set_up(AUDIT_DIRECT, true);
	poll_directly(0, true);
	poll_directly(0, true);
}

static void unsignalled_is_passed_over(void)
{
	set_up(AUDIT_DIRECT, false);
	poll_directly(1, true);
	EXPECT(audit_room(queue) == SIZE);
}

static void unsignalled_may_be_flushed(void)
{
	set_up(AUDIT_DIRECT, false);
	poll_directly(0, false);
	poll_directly(1, false);
}

static void unsignalled_may_not_succeed(void)
{
	set_up(AUDIT_DIRECT, false);
	poll_directly(0, true);
}

static void cancelled_is_not_owed(void)
{
	set_up(AUDIT_DIRECT, true);
	audit_cancel(queue, 1);
	poll_directly(0, true);
	EXPECT(!audit_is_owed(queue) && audit_room(queue) == SIZE);
}

static void abandoned_room_comes_back_later(void)
{
	set_up(AUDIT_DIRECT, true);
	audit_close_queue(queue);
	queue = audit_open_queue(cq, SIZE);
	EXPECT(audit_room(queue) == SIZE - 2);
	requests[2] = audit_post(queue, true);
	poll_directly(2, true);
	EXPECT(audit_room(queue) == SIZE);
}

static void worker_polls_its_cq(void)
{
	set_up(AUDIT_WORKER, true);
	sim_start(ACTOR_WORKER, 1, poller);
	audit_wait(queue);
	audit_check_at_rest();
}

static void worker_polls_a_softirq_cq(void)
{
	set_up(AUDIT_SOFTIRQ, true);
	sim_start(ACTOR_WORKER, 1, poller);
}

static void task_polls_unasked(void)
{
	set_up(AUDIT_WORKER, true);
	audit_complete(requests[0], true);
}

static void waits_for_nobody(void)
{
	set_up(AUDIT_WORKER, true);
	audit_wait(queue);
}

static void stranded_at_rest(void)
{
	set_up(AUDIT_SOFTIRQ, true);
	audit_check_at_rest();
}

static void direct_cq_may_rest_unpolled(void)
{
	set_up(AUDIT_DIRECT, true);
	audit_check_at_rest();
}

static void completes_after_destroy(void)
{
	set_up(AUDIT_DIRECT, true);
	audit_close_cq(cq);
	poll_directly(0, true);
}

static void second_poller(void)
{
	sim_begin();
	sim_acquire(&cq);
	audit_complete(requests[1], true);
}

/* A started softirq takes its CPU at the callback's scheduling point. */
static void interrupted_poller(void)
{
	sim_begin();
	sim_acquire(&cq);
	sim_start(ACTOR_SOFTIRQ + 1, 1, second_poller);
	audit_complete(requests[0], true);
}

static void two_pollers_at_once(void)
{
	set_up(AUDIT_ANYWHERE, true);
	sim_start(ACTOR_WORKER, 1, interrupted_poller);
}

const struct scenario scenarios[] = {
	QUIET(completes_in_order),
	FINDS(completes_out_of_order, "completion-out-of-order"),
	QUIET(overlapping_polls_give_up_order),
	FINDS(completes_twice, "double-completion"),
	QUIET(unsignalled_is_passed_over),
	QUIET(unsignalled_may_be_flushed),
	FINDS(unsignalled_may_not_succeed, "double-completion"),
	QUIET(cancelled_is_not_owed),
	QUIET(abandoned_room_comes_back_later),
	QUIET(worker_polls_its_cq),
	FINDS(worker_polls_a_softirq_cq, "wrong-context"),
	FINDS(task_polls_unasked, "wrong-context"),
	FINDS(waits_for_nobody, "lost-completion"),
	FINDS(stranded_at_rest, "lost-completion"),
	QUIET(direct_cq_may_rest_unpolled),
	FINDS(completes_after_destroy, "callback-after-destroy"),
	MAY_FIND(two_pollers_at_once, "concurrent-pollers"),
	{},
};
