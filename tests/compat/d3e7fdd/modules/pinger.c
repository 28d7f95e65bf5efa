// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* A consumer that sends pings, and counts each one that completes in a work item. */
#include <cqfuzz/module.h>

#define DEPTH 4

struct pinger {
	struct ib_cq *cq;
	struct ib_qp *qp;
	struct ib_cqe cqe;
	struct work_struct work;
	int sent, counted;
};

static const struct object_type pinger_type = { .prefix = "pinger" };

static void pinger_count(struct work_struct *work)
{
	container_of(work, struct pinger, work)->counted++;
}

static void pinger_done(struct ib_cq *cq, struct ib_wc *wc)
{
	schedule_work(&container_of(wc->wr_cqe, struct pinger, cqe)->work);
}

static int pinger_destroy(void *object)
{
	struct pinger *pinger = object;
	int ret = pinger->qp ? ib_destroy_qp(pinger->qp) : 0;

	if (ret)
		return ret;
	/* The CQ first: until it is gone, pinger_done() can queue the work. */
	ib_free_cq(pinger->cq);
	cancel_work_sync(&pinger->work);
	kfree(pinger);
	return 0;
}

static int pinger_open(struct op_call *call)
{
	struct ib_qp_init_attr attr = { .qp_type = IB_QPT_RC,
					.cap.max_send_wr = DEPTH };
	struct ib_pd *pd = client_pd(call, 0);
	struct pinger *pinger;
	struct ib_qp *qp;

	if (!pd)
		return OP_SKIPPED;
	pinger = kzalloc(sizeof(*pinger), GFP_KERNEL);
	if (!pinger)
		return -ENOMEM;
	pinger->cqe.done = pinger_done;
	INIT_WORK(&pinger->work, pinger_count);
	pinger->cq = ib_alloc_cq(pd->device, NULL, DEPTH, 0, IB_POLL_WORKQUEUE);
	if (IS_ERR(pinger->cq)) {
		kfree(pinger);
		return -EIO;
	}
	attr.send_cq = attr.recv_cq = pinger->cq;
	qp = ib_create_qp(pd, &attr);
	if (IS_ERR(qp))
		return pinger_destroy(pinger) ?: -EIO;
	pinger->qp = qp;
	op_name(call, pinger);
	op_make(call, pinger, pinger_destroy);
	return 0;
}

static int pinger_send(struct op_call *call)
{
	struct ib_send_wr wr = { .opcode = IB_WR_SEND,
				 .send_flags = IB_SEND_SIGNALED };
	struct pinger *pinger = op_own(call, 0);

	/* More could overrun the CQ. */
	if (!pinger || pinger->sent == DEPTH)
		return OP_SKIPPED;
	pinger->sent++;
	wr.wr_cqe = &pinger->cqe;
	return ib_post_send(pinger->qp, &wr, NULL);
}

DEFINE_OP(pinger_open, .help = "make a pinger", .group = "module",
	  .makes = &pinger_type, .args = { OPTIONAL_ARG(pd, pd_type) },
	  .run = pinger_open);
DEFINE_OP(pinger_send, .help = "send a ping", .group = "module",
	  .args = { OBJECT_ARG(pinger, pinger_type) }, .run = pinger_send);
DEFINE_OP(pinger_close, .help = "destroy a pinger", .group = "module",
	  .destroys = true, .args = { OBJECT_ARG(pinger, pinger_type) },
	  .run = op_destroy);
