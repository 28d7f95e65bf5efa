// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Reading a completion queue's ring. */
#include "rdma/providers/simdev/simdev.h"

DEFINE_FAULT_SITE(poll_cq, "a poll fails, though never twice in a row");

/* The entry @offset places past the head, if the adapter has written it. */
static struct hw_cqe *peek(struct simdev_cq *cq, unsigned int offset)
{
	unsigned int index = cq->head + offset;
	struct hw_cqe *cqe = &cq->ring[index % cq->size];

	/* On a full ring, the lap's parity is what ends a walk. */
	return cqe->owner == hw_owner(index, cq->size) ? cqe : NULL;
}

/* NULL if the QP is destroyed. @last is that of the entry before, or NULL. */
static struct simdev_qp *qp_of(struct simdev *dev, const struct hw_cqe *cqe,
			       struct simdev_qp *last)
{
	if (dev->qp_pointers)
		return cqe->qp_context;
	if (last && last->ibqp.qp_num == cqe->qp_number)
		return last;
	return READ_ONCE(dev->qps[cqe->qp_number]);
}

static void simdev_poll_one(struct simdev_qp *qp, const struct hw_cqe *cqe,
			    struct ib_wc *wc)
{
	qp->polled[cqe->queue]++;
	*wc = (struct ib_wc){
		.wr_id = cqe->wr_id,
		.status = cqe->flushed ? IB_WC_WR_FLUSH_ERR : IB_WC_SUCCESS,
		.opcode = cqe->queue == HW_SEND ? IB_WC_SEND : IB_WC_RECV,
		.qp = &qp->ibqp,
	};
}

static int poll_locked(struct simdev_cq *cq, int num_entries, struct ib_wc *wc)
{
	struct simdev *dev = to_simdev(cq->ibcq.device);
	unsigned int start = cq->head;
	struct simdev_qp *qp = NULL;
	const struct hw_cqe *cqe;
	int polled = 0;

	while (polled < num_entries && (cqe = peek(cq, 0))) {
		adapter_read_barrier(cqe);
		qp = qp_of(dev, cqe, qp);
		if (qp)
			simdev_poll_one(qp, cqe, &wc[polled++]);
		cq->head++;
	}
	/* Skipped entries had their slots too. */
	adapter_return_credits(cq->hw, cq->head - start);
	return polled;
}

int simdev_poll_cq(struct ib_cq *ibcq, int num_entries, struct ib_wc *wc)
{
	struct simdev_cq *cq = to_simdev_cq(ibcq);
	unsigned long flags;
	int ret;

	spin_lock_irqsave(&cq->lock, flags);
	/* Pollers try again at once, so failing for good would only spin. */
	if (cq->poll_failed) {
		driver_call("poll_cq", cq);
		cq->poll_failed = false;
	} else {
		cq->poll_failed = driver_call_fails(&poll_cq_fault, cq);
	}
	ret = cq->poll_failed ? -EIO : poll_locked(cq, num_entries, wc);
	spin_unlock_irqrestore(&cq->lock, flags);
	return ret;
}

int simdev_req_notify_cq(struct ib_cq *ibcq, enum ib_cq_notify_flags notify)
{
	struct simdev_cq *cq = to_simdev_cq(ibcq);
	bool solicited = (notify & IB_CQ_SOLICITED_MASK) == IB_CQ_SOLICITED;
	unsigned long flags;
	bool missed;

	driver_call("req_notify_cq", cq);
	adapter_arm_cq(cq->hw, solicited ? HW_ARM_SOLICITED : HW_ARM_NEXT);
	if (!(notify & IB_CQ_REPORT_MISSED_EVENTS))
		return 0;

	spin_lock_irqsave(&cq->lock, flags);
	missed = peek(cq, 0);
	spin_unlock_irqrestore(&cq->lock, flags);
	return missed;
}

static void clean_ring(struct simdev_cq *cq, const struct simdev_qp *qp)
{
	struct hw_cqe *cqe;

	for (unsigned int offset = 0; (cqe = peek(cq, offset)); offset++)
		if (cqe->qp_context == qp)
			cqe->qp_context = NULL;
}

void simdev_cq_forget_qp(struct simdev_cq *cq, const struct simdev_qp *qp)
{
	/* Also waits for a poller that has already looked the number up. */
	spin_lock_irq(&cq->lock);
	if (to_simdev(cq->ibcq.device)->qp_pointers)
		clean_ring(cq, qp);
	spin_unlock_irq(&cq->lock);
}
