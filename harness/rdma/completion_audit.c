// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The completion audit. */
#include <linux/workqueue.h>

#include "check/finding.h"
#include "rdma/completion_audit.h"
#include "run/world.h"
#include "sim/sim.h"

/* It runs out only when nobody can run, and no shorter timer is left. */
#define COMPLETION_TIMEOUT (10 * SIM_SEC)

struct audit_cq {
	const void *object;
	enum audit_poller context;
	unsigned int size;
	unsigned int used;
	/*
	 * The part of @used that destroyed QPs left. It is free once a request
	 * that was posted after @abandoned_at completes.
	 */
	unsigned int abandoned;
	unsigned int abandoned_at;
	unsigned int nr_direct_pollers;
	bool unordered;
	bool in_callback;
	bool closed;
	/* The callback that is running, or else the destroy. */
	struct moment last_seen;
};

struct audit_queue {
	struct audit_queue *older;
	struct audit_cq *cq;
	unsigned int depth;
	/* Oldest first: all that has not completed, or been passed over. */
	struct audit_request *pending, **end;
	unsigned int nr_pending;
	/* The first @nr_due of the @nr_posted ever posted are due. */
	unsigned int nr_posted, nr_due;
	bool closed;
	struct moment last_post;
};

struct audit_request {
	struct audit_request *next;
	struct audit_queue *queue;
	/* From 1, in its queue and in the whole run. */
	unsigned int number, serial;
	bool signalled;
	bool waived;
	bool pending;
	bool completed;
};

static struct audit_queue *newest_queue;
static unsigned int last_serial;

struct audit_cq *audit_open_cq(const void *object, unsigned int size,
			       enum audit_poller context)
{
	struct audit_cq *cq = sim_scratch(sizeof(*cq));

	cq->object = object;
	cq->size = size;
	cq->context = context;
	return cq;
}

void audit_move_cq(struct audit_cq *cq, enum audit_poller context)
{
	cq->context = context;
}

enum audit_poller audit_cq_context(const struct audit_cq *cq)
{
	return cq->context;
}

void audit_resize_cq(struct audit_cq *cq, unsigned int size)
{
	cq->size = size;
}

unsigned int audit_cq_used(const struct audit_cq *cq)
{
	return cq->used;
}

void audit_close_cq(struct audit_cq *cq)
{
	if (cq->in_callback)
		check_fail_with("callback-after-destroy", cq->object,
				"callback run by", &cq->last_seen,
				"a CQ's destroy returned during its callback");
	cq->closed = true;
	moment_capture(&cq->last_seen);
}

void audit_begin_poll(struct audit_cq *cq)
{
	if (cq->nr_direct_pollers++ || cq->context != AUDIT_DIRECT)
		cq->unordered = true;
	sim_acquire(cq);
}

void audit_end_poll(struct audit_cq *cq)
{
	sim_release(cq);
	cq->nr_direct_pollers--;
}

bool audit_is_ordered(const struct audit_cq *cq)
{
	return !cq->unordered;
}

struct audit_queue *audit_open_queue(struct audit_cq *cq, unsigned int depth)
{
	struct audit_queue *queue = sim_scratch(sizeof(*queue));

	queue->cq = cq;
	queue->depth = depth;
	queue->end = &queue->pending;
	queue->older = newest_queue;
	newest_queue = queue;
	return queue;
}

unsigned int audit_room(const struct audit_queue *queue)
{
	const struct audit_cq *cq = queue->cq;
	unsigned int in_cq = cq->size > cq->used ? cq->size - cq->used : 0;
	unsigned int in_queue = queue->depth - queue->nr_pending;

	return in_cq < in_queue ? in_cq : in_queue;
}

void audit_reserve(struct audit_queue *queue, int count)
{
	queue->cq->used += count;
}

void audit_close_queue(struct audit_queue *queue)
{
	queue->closed = true;
	queue->cq->abandoned += queue->nr_pending;
	queue->cq->abandoned_at = last_serial;
}

struct audit_request *audit_post(struct audit_queue *queue, bool signalled)
{
	struct audit_request *request = sim_scratch(sizeof(*request));

	request->queue = queue;
	request->number = ++queue->nr_posted;
	request->serial = ++last_serial;
	request->signalled = signalled;
	request->pending = true;
	*queue->end = request;
	queue->end = &request->next;
	queue->nr_pending++;
	queue->cq->used++;
	return request;
}

static void retire(struct audit_queue *queue, struct audit_request **link)
{
	struct audit_request *request = *link;

	*link = request->next;
	if (!*link)
		queue->end = link;
	request->pending = false;
	queue->nr_pending--;
	if (!queue->closed)
		queue->cq->used--;
}

void audit_cancel(struct audit_queue *queue, unsigned int count)
{
	struct audit_request **link = &queue->pending;

	queue->nr_posted -= count;
	while (*link) {
		if ((*link)->number > queue->nr_posted)
			retire(queue, link);
		else
			link = &(*link)->next;
	}
}

void audit_waive(struct audit_queue *queue, unsigned int count)
{
	for (struct audit_request *each = queue->pending; each;
	     each = each->next)
		each->waived |= each->number > queue->nr_posted - count;
}

void audit_expect(struct audit_queue *queue, unsigned int count)
{
	if (queue->nr_due < queue->nr_posted)
		queue->nr_due += count;
	moment_capture(&queue->last_post);
}

void audit_expect_all(struct audit_queue *queue)
{
	queue->nr_due = ~0U;
	moment_capture(&queue->last_post);
}

static bool is_right_context(const struct audit_cq *cq)
{
	enum actor self = sim_self();

	if (self == ACTOR_INIT || actor_is_task(self))
		return cq->nr_direct_pollers;
	if (cq->context == AUDIT_SOFTIRQ || cq->context == AUDIT_ANYWHERE)
		if (self >= ACTOR_SOFTIRQ && self < ACTOR_WORKER)
			return true;
	if (cq->context == AUDIT_WORKER || cq->context == AUDIT_ANYWHERE)
		return (self >= ACTOR_WORKER && self < ACTOR_RCU) ||
		       current_work();
	return false;
}

static void check_caller(const struct audit_cq *cq)
{
	static const char *const pollers[] = {
		[AUDIT_DIRECT] = "its consumer",
		[AUDIT_SOFTIRQ] = "a softirq",
		[AUDIT_WORKER] = "a worker",
		[AUDIT_ANYWHERE] = "a softirq or a worker",
	};

	if (cq->closed)
		check_fail_with(
			"callback-after-destroy", cq->object, "destroyed by",
			&cq->last_seen,
			"a callback runs after its CQ's destroy returned");
	if (!is_right_context(cq))
		check_fail("wrong-context", cq->object,
			   "%s runs a callback of a CQ that %s should poll",
			   sim_actor_name(sim_self()), pollers[cq->context]);
	if (cq->in_callback && !cq->unordered)
		check_fail_with("concurrent-pollers", cq->object,
				"other callback run by", &cq->last_seen,
				"two callbacks of one CQ run at once");
}

static NORETURN void fail_order(const struct audit_request *request)
{
	check_fail("completion-out-of-order", request->queue->cq->object,
		   "request %u of its queue completes out of turn",
		   request->number);
}

/* An entry also stands for the unsignalled requests before it. */
static void retire_through(struct audit_request *request)
{
	struct audit_queue *queue = request->queue;
	struct audit_request **link = &queue->pending;
	bool strict = !queue->cq->unordered;

	if (!request->pending) {
		if (strict)
			fail_order(request);
		return;
	}
	while (*link != request) {
		if (!(*link)->signalled)
			retire(queue, link);
		else if (strict)
			fail_order(request);
		else
			link = &(*link)->next;
	}
	retire(queue, link);
}

/* Gives a second poller, or a destroy, the chance to overlap the callback. */
static void linger_in_callback(struct audit_cq *cq)
{
	cq->in_callback = true;
	moment_capture(&cq->last_seen);
	sim_point(POINT_COMPLETION, cq);
	cq->in_callback = false;
}

void audit_complete(struct audit_request *request, bool success)
{
	struct audit_queue *queue = request->queue;
	struct audit_cq *cq = queue->cq;

	check_caller(cq);
	if (request->completed || (success && !request->signalled))
		check_fail("double-completion", cq->object,
			   "request %u of its queue has a completion too many",
			   request->number);
	request->completed = true;
	if (!request->next || !request->next->next)
		linger_in_callback(cq);
	retire_through(request);
	if (request->serial > cq->abandoned_at) {
		cq->used -= cq->abandoned;
		cq->abandoned = 0;
	}
	if (!audit_is_owed(queue) || cq->unordered) {
		sim_release(queue);
		sim_wake(queue);
	}
}

static const struct audit_request *first_owed(const struct audit_queue *queue)
{
	const struct audit_request *request = queue->pending;

	while (request && (!request->signalled || request->waived))
		request = request->next;
	return request && request->number <= queue->nr_due ? request : NULL;
}

bool audit_is_owed(const struct audit_queue *queue)
{
	return first_owed(queue);
}

void audit_check_settled(const struct audit_queue *queue, const char *when)
{
	const struct audit_request *request = first_owed(queue);

	if (request)
		check_fail_with("lost-completion", queue->cq->object,
				"posted by", &queue->last_post,
				"request %u of its queue has not completed %s",
				request->number, when);
}

void audit_wait(struct audit_queue *queue)
{
	while (audit_is_owed(queue))
		if (!sim_wait_timeout(queue, "a completion",
				      COMPLETION_TIMEOUT))
			audit_check_settled(queue,
					    "and nothing is left to run");
	sim_acquire(queue);
}

void audit_check_at_rest(void)
{
	for (const struct audit_queue *queue = newest_queue; queue;
	     queue = queue->older)
		if (!queue->closed && queue->cq->context != AUDIT_DIRECT)
			audit_check_settled(queue,
					    "and nothing is left to run");
}
DEFINE_WORLD_HOOK(STAGE_AT_REST, audit_check_at_rest);

void audit_wait_cq(const struct audit_cq *cq)
{
	for (struct audit_queue *queue = newest_queue; queue;
	     queue = queue->older)
		if (!queue->closed && queue->cq == cq)
			audit_wait(queue);
}
