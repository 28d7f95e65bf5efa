// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Send, receive and shared receive queues, and how their work completes. */
#include <linux/errno.h>

#include "rdma/providers/simdev/adapter/hardware.h"
#include "check/fault.h"

/* The last so many requests complete in a step each; the rest in one burst. */
#define SINGLE_STEPS 3

DEFINE_FAULT_SITE(cq_overrun,
		  "a CQ reports an overrun, and the QPs that use it fail");

static struct hw_object *qps[HW_MAX_OBJECTS];

static void push_wqe(struct hw_wq *wq, struct hw_wqe *wqe)
{
	wqe->next = NULL;
	if (wq->written++)
		wq->newest->next = wqe;
	else
		wq->oldest = wqe;
	wq->newest = wqe;
}

static struct hw_wqe *pop_wqe(struct hw_wq *wq)
{
	struct hw_wqe *wqe = wq->oldest;

	wq->oldest = wqe->next;
	wq->written--;
	wq->announced--;
	return wqe;
}

static enum hw_queue queue_of(const struct hw_wq *wq)
{
	return wq - wq->object->wq;
}

static unsigned int completable(const struct hw_wq *wq)
{
	const struct hw_qp *qp = &wq->object->qp;

	if (queue_of(wq) == HW_SEND || qp->failed)
		return wq->announced;
	return qp->inbound < wq->announced ? qp->inbound : wq->announced;
}

static bool owes_last_wqe(const struct hw_wq *wq)
{
	const struct hw_object *qp = wq->object;

	return queue_of(wq) == HW_RECV && qp->attr.srq && qp->qp.failed &&
	       !qp->qp.last_wqe_reported;
}

static void kick(struct hw_wq *wq)
{
	if (completable(wq) || owes_last_wqe(wq))
		hw_queue_job(&wq->job);
}

/* Returns whether that made an entry. */
static bool complete_oldest(struct hw_wq *wq)
{
	struct hw_object *qp = wq->object;
	const struct hw_wqe *wqe = pop_wqe(wq);
	const struct hw_cqe cqe = {
		.wr_id = wqe->wr_id,
		.qp_context = qp->attr.qp_context,
		.qp_number = qp->number,
		.queue = queue_of(wq),
		.flushed = qp->qp.failed,
	};
	bool solicited = cqe.flushed;

	if (cqe.queue == HW_RECV && !cqe.flushed)
		solicited = !--qp->qp.inbound;
	if (!wqe->signalled && !cqe.flushed)
		return false;
	hw_write_cqe(wq->job.cq, &cqe, solicited);
	return true;
}

static void complete_some(struct hw_wq *wq)
{
	unsigned int count = completable(wq);
	unsigned int entries = 0;

	if (count > SINGLE_STEPS)
		count -= SINGLE_STEPS - 1;
	else if (count)
		count = 1;
	while (count--)
		entries += complete_oldest(wq);
	if (entries)
		trace_note(wq->job.cq->attr.owner, "writes %u %s%s CQE%s",
			   entries, wq->object->qp.failed ? "flushed " : "",
			   queue_of(wq) == HW_SEND ? "send" : "receive",
			   entries == 1 ? "" : "s");
}

static void serve_queue(struct hw_job *job)
{
	struct hw_wq *wq = (struct hw_wq *)job;
	struct hw_object *qp = wq->object;

	if (qp->destroyed)
		return;
	if (!qp->qp.failed && fault_strikes(&cq_overrun_fault))
		hw_overrun(job->cq);
	complete_some(wq);
	if (!wq->announced && owes_last_wqe(wq)) {
		qp->qp.last_wqe_reported = true;
		hw_raise_event(HW_EVENT_LAST_WQE, qp);
	}
	kick(wq);
}

void hw_init_queues(struct hw_object *object)
{
	for (unsigned int i = 0; i < NR_HW_QUEUES; i++) {
		object->wq[i].object = object;
		object->wq[i].job.run = serve_queue;
	}
	object->wq[HW_SEND].job.cq = object->attr.send_cq;
	object->wq[HW_RECV].job.cq = object->attr.recv_cq;
	if (object->attr.kind == HW_QP)
		qps[object->number] = object;
}

int adapter_write_wqe(struct hw_object *object, enum hw_queue queue,
		      uint64_t wr_id, bool signalled)
{
	struct hw_wq *wq = &object->wq[queue];
	struct hw_wqe *wqe;

	if (wq->written >= object->attr.size)
		return -ENOMEM;
	wqe = sim_scratch(sizeof(*wqe));
	wqe->wr_id = wr_id;
	wqe->signalled = signalled;
	push_wqe(wq, wqe);
	return 0;
}

void adapter_ring_doorbell(struct hw_object *object, enum hw_queue queue)
{
	struct hw_wq *wq = &object->wq[queue];

	hw_access(POINT_DOORBELL, object);
	sim_release(wq);
	wq->announced = wq->written;
	if (object->attr.kind == HW_QP)
		kick(wq);
}

const struct hw_wq *hw_queue_of_entry(const struct hw_cqe *cqe)
{
	const struct hw_object *qp = qps[cqe->qp_number];

	if (cqe->queue == HW_RECV && qp->attr.srq)
		return &qp->attr.srq->wq[HW_RECV];
	return &qp->wq[cqe->queue];
}

void adapter_read_barrier(const struct hw_cqe *cqe)
{
	sim_acquire(hw_queue_of_entry(cqe));
}

void hw_fail_qp(struct hw_object *qp)
{
	qp->qp.failed = true;
	kick(&qp->wq[HW_SEND]);
	kick(&qp->wq[HW_RECV]);
}

void adapter_fail_qp(struct hw_object *qp)
{
	hw_access(POINT_COMMAND, qp);
	hw_fail_qp(qp);
}

enum hw_qp_state adapter_qp_state(const struct hw_object *qp)
{
	return qp->qp.failed ? HW_QP_ERROR : qp->qp.state;
}

void adapter_note_qp_state(struct hw_object *qp, enum hw_qp_state state)
{
	qp->qp.state = state;
}

static bool is_transition(enum hw_qp_state from, enum hw_qp_state to)
{
	switch (to) {
	case HW_QP_RESET:
		return true;
	case HW_QP_INIT:
		return from == HW_QP_RESET || from == HW_QP_INIT;
	case HW_QP_RTR:
		return from == HW_QP_INIT;
	case HW_QP_RTS:
		return from >= HW_QP_RTR && from <= HW_QP_SQE;
	case HW_QP_SQD:
		return from == HW_QP_RTS || from == HW_QP_SQD;
	case HW_QP_ERROR:
		return from != HW_QP_RESET;
	default:
		return false;
	}
}

/* What was posted is dropped without a completion. */
static void reset_qp(struct hw_object *qp)
{
	for (unsigned int i = 0; i < NR_HW_QUEUES; i++)
		qp->wq[i].written = qp->wq[i].announced = 0;
	qp->qp = (struct hw_qp){ .failed = hw_is_broken() };
}

int adapter_move_qp(struct hw_object *qp, enum hw_qp_state to)
{
	hw_access(POINT_COMMAND, qp);
	if (!is_transition(adapter_qp_state(qp), to))
		return -EINVAL;
	if (to == HW_QP_RESET)
		reset_qp(qp);
	else if (to == HW_QP_ERROR)
		hw_fail_qp(qp);
	qp->qp.state = to;
	return 0;
}

/* A message takes its shared receive when it starts to arrive. */
static void take_from_srq(struct hw_object *qp, unsigned int count)
{
	struct hw_wq *shared = &qp->attr.srq->wq[HW_RECV];
	struct hw_wq *own = &qp->wq[HW_RECV];

	while (count-- && shared->announced)
		push_wqe(own, pop_wqe(shared));
	own->announced = own->written;
}

bool adapter_peer_sends(unsigned int qp_number, unsigned int count)
{
	struct hw_object *qp = qps[qp_number];

	if (qp->qp.failed)
		return false;
	if (qp->attr.srq)
		take_from_srq(qp, count);
	qp->qp.inbound += count;
	kick(&qp->wq[HW_RECV]);
	return true;
}
