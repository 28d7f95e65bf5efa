// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The operations of a kernel consumer on single objects. */
#include "rxe.h"

struct pd {
	struct record record;
	struct ib_pd *ib;
};

static int destroy_pd(struct record *record)
{
	return ib_dealloc_pd_user(container_of(record, struct pd, record)->ib,
				  NULL);
}

static int make_pd(struct pd **made, unsigned int flags)
{
	struct pd *pd = *made = new_record(sizeof(*pd));

	pd->ib = ib_alloc_pd(device, flags);
	return MADE(pd, pd->ib, destroy_pd);
}

static int op_alloc_pd(struct pd **made)
{
	return make_pd(made, 0);
}

static int op_alloc_global_pd(struct pd **made)
{
	return make_pd(made, IB_PD_UNSAFE_GLOBAL_RKEY);
}

static int op_dealloc_pd(struct pd *pd)
{
	return destroy(&pd->record);
}

struct mr {
	struct record record;
	struct ib_mr *ib;
};

static int destroy_mr(struct record *record)
{
	return ib_dereg_mr(container_of(record, struct mr, record)->ib);
}

static int op_alloc_mr(struct mr **made, struct pd *pd)
{
	struct mr *mr = *made = new_record(sizeof(*mr));

	mr->ib = ib_alloc_mr(pd ? pd->ib : own_pd, IB_MR_TYPE_MEM_REG, 1);
	return MADE(mr, mr->ib, destroy_mr);
}

static int op_dereg_mr(struct mr *mr)
{
	return destroy(&mr->record);
}

#define CTX_SOFTIRQ IB_POLL_SOFTIRQ
#define CTX_WORKQUEUE IB_POLL_WORKQUEUE
#define CTX_UNBOUND IB_POLL_UNBOUND_WORKQUEUE
#define CTX_DIRECT IB_POLL_DIRECT
#define CTX_INVALID (IB_POLL_DIRECT + 1)

/* A lease from the pool has room for some drains too. */
#define POOL_SPARE 7

struct cq {
	struct record record;
	struct ib_cq *ib;
	int size;
	bool pooled;
};

static int destroy_cq(struct record *record)
{
	struct cq *cq = container_of(record, struct cq, record);

	if (cq->pooled)
		ib_cq_pool_put(cq->ib, cq->size + POOL_SPARE);
	else
		ib_free_cq(cq->ib);
	return 0;
}

static int op_alloc_cq(struct cq **made, int ctx, int cqe, int vector)
{
	struct cq *cq = *made = new_record(sizeof(*cq));

	cq->size = cqe;
	cq->ib = vector < 0 ?
			 ib_alloc_cq_any(device, cq, cqe, ctx) :
			 ib_alloc_cq(device, cq, cqe,
				     vector % device->num_comp_vectors, ctx);
	return MADE(cq, cq->ib, destroy_cq);
}

static int op_get_pool_cq(struct cq **made, int ctx, int cqe, int vector)
{
	struct cq *cq = *made = new_record(sizeof(*cq));

	cq->size = cqe;
	cq->pooled = true;
	cq->ib = ib_cq_pool_get(device, cqe + POOL_SPARE, vector, ctx);
	return MADE(cq, cq->ib, destroy_cq);
}

static int op_free_cq(struct cq *cq)
{
	return destroy(&cq->record);
}

static int op_process_cq(struct cq *cq, int budget)
{
	return ib_process_cq_direct(cq->ib, budget);
}

struct srq {
	struct record record;
	struct ib_srq *ib;
};

static int destroy_srq(struct record *record)
{
	return ib_destroy_srq_user(container_of(record, struct srq, record)->ib,
				   NULL);
}

static int op_create_srq(struct srq **made, struct pd *pd)
{
	struct ib_srq_init_attr attr = { .attr.max_wr = 1024 };
	struct srq *srq = *made = new_record(sizeof(*srq));

	srq->ib = ib_create_srq(pd ? pd->ib : own_pd, &attr);
	return MADE(srq, srq->ib, destroy_srq);
}

static int op_modify_srq(struct srq *srq)
{
	struct ib_srq_attr attr;

	return ib_query_srq(srq->ib, &attr) ?:
		       ib_modify_srq(srq->ib, &attr, IB_SRQ_LIMIT);
}

static int op_destroy_srq(struct srq *srq)
{
	return destroy(&srq->record);
}

/* Each QP is connected to a peer of its own, whose completions nobody awaits. */
struct qp {
	struct record record;
	struct ib_qp *ib, *peer;
	struct ib_cq *peer_cq;
	struct cq *cqs[2];
	struct ib_cqe owed, unowed;
	atomic_t nr_owed;
};

static void owed_done(struct ib_cq *cq, struct ib_wc *wc)
{
	atomic_dec(&container_of(wc->wr_cqe, struct qp, owed)->nr_owed);
}

static void unowed_done(struct ib_cq *cq, struct ib_wc *wc)
{
}

static void hear_event(struct ib_event *event, void *context)
{
}

/* No callback may come once a CQ is back in the pool. */
static int destroy_qp(struct record *record)
{
	struct qp *qp = container_of(record, struct qp, record);

	if (qp->cqs[0]->pooled)
		ib_drain_sq(qp->ib);
	if (qp->cqs[1]->pooled)
		ib_drain_rq(qp->ib);
	PART_QPS(qp->ib);
	ib_destroy_qp(qp->ib);
	if (!IS_ERR_OR_NULL(qp->peer))
		ib_destroy_qp(qp->peer);
	if (!IS_ERR_OR_NULL(qp->peer_cq))
		ib_free_cq(qp->peer_cq);
	return 0;
}

static int make_ready(struct ib_qp *qp, const struct ib_qp *other)
{
	struct ib_qp_attr attr = qp_attributes(IB_MTU_1024,
					       (struct patience){ 13, 6, 14 });
	int ret = find_address(PATH_IPV4, &attr.ah_attr);

	attr.dest_qp_num = other->qp_num;
	for (enum ib_qp_state state = IB_QPS_INIT;
	     state <= LAST_OWN_STATE && !ret; state++) {
		attr.qp_state = state;
		ret = ib_modify_qp(qp, &attr,
				   needed_for(state, IB_QPT_RC) &
					   OWN_ATTRIBUTES);
	}
	return ret;
}

static int connect_to_peer(struct qp *qp)
{
	const int depth = 2 * (qp->cqs[0]->size + qp->cqs[1]->size + 2);
	struct ib_qp_init_attr attr = { .cap = { depth, depth, 1, 1 },
					.qp_type = IB_QPT_RC };

	qp->peer_cq = ib_alloc_cq(device, NULL, 3 * depth, 0,
				  IB_POLL_UNBOUND_WORKQUEUE);
	if (IS_ERR(qp->peer_cq))
		return PTR_ERR(qp->peer_cq);
	attr.send_cq = attr.recv_cq = qp->peer_cq;
	qp->peer = ib_create_qp(qp->ib->pd, &attr);
	return PTR_ERR_OR_ZERO(qp->peer)	    ?:
		       make_ready(qp->peer, qp->ib) ?:
		       make_ready(qp->ib, qp->peer) ?:
		       JOIN_QPS(qp->ib, qp->peer, false);
}

static int op_create_qp(struct qp **made, struct cq *cq, struct cq *recv_cq,
			struct srq *srq, struct pd *pd)
{
	struct ib_qp_init_attr attr = { .event_handler = hear_event,
					.srq = srq ? srq->ib : NULL,
					.sq_sig_type = IB_SIGNAL_REQ_WR,
					.qp_type = IB_QPT_RC };
	struct qp *qp = *made = new_record(sizeof(*qp));
	int ret;

	qp->cqs[0] = cq;
	qp->cqs[1] = recv_cq ?: cq;
	qp->owed.done = owed_done;
	qp->unowed.done = unowed_done;
	attr.send_cq = qp->cqs[0]->ib;
	attr.recv_cq = qp->cqs[1]->ib;
	attr.cap = (struct ib_qp_cap){ qp->cqs[0]->size + 1,
				       qp->cqs[1]->size + 1 };
	qp->ib = ib_create_qp(pd ? pd->ib : own_pd, &attr);
	ret = MADE(qp, qp->ib, destroy_qp) ?: connect_to_peer(qp);
	if (ret)
		destroy(&qp->record);
	return ret;
}

static int op_destroy_qp(struct qp *qp)
{
	return destroy(&qp->record);
}

static int op_drain_qp(struct qp *qp)
{
	ib_drain_qp(qp->ib);
	return 0;
}

static int op_fail_qp(struct qp *qp)
{
	struct ib_qp_attr attr = { .qp_state = IB_QPS_ERR };

	return ib_modify_qp(qp->ib, &attr, IB_QP_STATE);
}

enum {
	SIGNAL_ALL,
	SIGNAL_LAST,
	SIGNAL_NONE,
};

/* @result is the number for which the queue and its CQ have room. */
static int op_post_send(struct qp *qp, int result, int signal)
{
	const struct ib_recv_wr receive = { .wr_cqe = &qp->unowed };
	int ret = 0;

	for (int left = result; left > 0 && !ret; left--) {
		const bool signalled = signal == SIGNAL_ALL ||
				       (signal == SIGNAL_LAST && left == 1);
		const struct ib_send_wr send = {
			.wr_cqe = signalled ? &qp->owed : &qp->unowed,
			.opcode = IB_WR_SEND,
			.send_flags = signalled ? IB_SEND_SIGNALED : 0
		};

		atomic_add(signalled, &qp->nr_owed);
		ib_post_recv(qp->peer, &receive, NULL);
		ret = ib_post_send(qp->ib, &send, NULL);
	}
	return ret ?: result;
}

static int op_post_burst(struct qp *qp, int result)
{
	return op_post_send(qp, result, SIGNAL_ALL);
}

enum {
	PEER_SILENT,
	PEER_SENDS,
};

static int op_post_recv(struct qp *qp, int result, int peer)
{
	const bool sends = peer == PEER_SENDS || qp->ib->srq;
	const struct ib_recv_wr receive = { .wr_cqe = sends ? &qp->owed :
							      &qp->unowed };
	const struct ib_send_wr send = { .wr_cqe = &qp->unowed,
					 .opcode = IB_WR_SEND,
					 .send_flags = IB_SEND_SOLICITED };
	int ret = 0;

	for (int left = result; left > 0 && !ret; left--) {
		atomic_add(sends, &qp->nr_owed);
		ret = qp->ib->srq ?
			      ib_post_srq_recv(qp->ib->srq, &receive, NULL) :
			      ib_post_recv(qp->ib, &receive, NULL);
		if (!ret && sends)
			ib_post_send(qp->peer, &send, NULL);
	}
	return ret ?: result;
}

static int op_wait_qp(struct qp *qp)
{
	for (int ms = 0; atomic_read(&qp->nr_owed) && ms < 2000; ms += 4) {
		msleep(4);
		for (int queue = 0; queue < 2; queue++)
			if (qp->cqs[queue]->ib->poll_ctx == IB_POLL_DIRECT)
				ib_process_cq_direct(qp->cqs[queue]->ib, -1);
	}
	return atomic_read(&qp->nr_owed) ? -ETIMEDOUT : 0;
}

static int op_ping_pong(struct qp *qp, int rounds, int count)
{
	int ret = 0;

	while (rounds-- && ret >= 0) {
		ret = op_post_send(qp, min(count, qp->cqs[0]->size),
				   SIGNAL_ALL);
		ret = ret < 0 ? ret : op_wait_qp(qp);
	}
	return ret;
}

/* Nothing is ever posted to such a QP. */
struct bare_qp {
	struct record record;
	struct ib_qp *ib;
	bool attached;
};

static int op_toggle_mcast(struct bare_qp *qp)
{
	union ib_gid group = { .raw = { 0xff, [15] = 1 } };
	const int ret = qp->attached ? ib_detach_mcast(qp->ib, &group, 0xc001) :
				       ib_attach_mcast(qp->ib, &group, 0xc001);

	qp->attached ^= !ret;
	return ret;
}

static int destroy_bare_qp(struct record *record)
{
	struct bare_qp *qp = container_of(record, struct bare_qp, record);

	return (qp->attached ? op_toggle_mcast(qp) : 0) ?:
							  ib_destroy_qp(qp->ib);
}

static int op_create_bare_qp(struct bare_qp **made, struct cq *cq, int type,
			     int contexts, struct pd *pd)
{
	struct ib_qp_init_attr attr = { .send_cq = cq->ib,
					.recv_cq = cq->ib,
					.cap = { 4, 4, 1, 1 },
					.qp_type = type,
					.port_num = 1 };
	struct bare_qp *qp = *made = new_record(sizeof(*qp));

	attr.cap.max_rdma_ctxs = type == IB_QPT_RC ? contexts : 0;
	qp->ib = ib_create_qp(pd ? pd->ib : own_pd, &attr);
	return MADE(qp, qp->ib, destroy_bare_qp);
}

static int op_modify_qp(struct bare_qp *qp, int to, int walk)
{
	struct ib_qp_attr attr = qp_attributes(IB_MTU_1024,
					       (struct patience){ 14, 7 });
	union ib_gid stranger = { .raw = { 0xfe, 0x80, [15] = 2 } };
	int ret = 0;

	attr.dest_qp_num = 2;
	attr.ah_attr = (struct rdma_ah_attr){
		.type = rdma_ah_find_type(device, 1), .port_num = 1
	};
	rdma_ah_set_grh(&attr.ah_attr, &stranger, 0, 0, 1, 0);
	for (int state = walk ? IB_QPS_RESET : to; state <= to && !ret;
	     state++) {
		attr.qp_state = state;
		if (state != IB_QPS_SQE || state == to)
			ret = ib_modify_qp(qp->ib, &attr,
					   needed_for(state, qp->ib->qp_type));
	}
	return ret;
}

static int op_query_qp(struct bare_qp *qp)
{
	struct ib_qp_init_attr init;
	struct ib_qp_attr attr;

	return ib_query_qp(qp->ib, &attr, IB_QP_STATE, &init) ?:
		       (int)attr.qp_state;
}

static int op_destroy_bare_qp(struct bare_qp *qp)
{
	return destroy(&qp->record);
}
