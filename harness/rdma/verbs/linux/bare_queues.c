// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * QPs and work queues to which nothing is posted. They owe no completions, so a
 * program may take them through any state.
 */
#include <rdma/mr_pool.h>
#include <rdma/rw.h>

#include "check/finding.h"
#include "rdma/driver_call.h"
#include "rdma/verbs/linux/segments.h"

#define QUEUE_DEPTH 4
#define MULTICAST_LID 0xc001

struct bare_qp {
	struct ib_qp *qp;
	bool has_contexts;
	bool attached;
};

static int toggle_group(struct bare_qp *bare)
{
	union ib_gid group = { .raw = { 0xff, [15] = 1 } };
	int ret = bare->attached ?
			  ib_detach_mcast(bare->qp, &group, MULTICAST_LID) :
			  ib_attach_mcast(bare->qp, &group, MULTICAST_LID);

	bare->attached ^= !ret;
	return ret;
}

/* The core frees the QP's pool of MRs, and ignores a failure to do so. */
static int destroy_bare_qp(void *object)
{
	struct bare_qp *bare = object;
	int ret = bare->attached ? toggle_group(bare) : 0;

	driver_set_last_chance(true);
	ret = ret ?: ib_destroy_qp(bare->qp);
	driver_set_last_chance(false);
	if (!ret)
		kfree(bare);
	return ret;
}

int run_create_bare_qp(struct op_call *call)
{
	static const enum ib_qp_type types[] = { IB_QPT_RC, IB_QPT_UD,
						 IB_QPT_UC };
	struct ib_pd *pd = client_pd(call, 3);
	struct consumer_cq *cq = op_share(call, 0);
	struct ib_qp_init_attr attr = {
		.cap = { QUEUE_DEPTH, QUEUE_DEPTH, 1, 1 },
		.qp_type = types[op_number(call, 1)],
		.port_num = QP_PORT,
	};
	struct bare_qp *bare;
	int ret;

	if (!pd || !cq)
		return OP_SKIPPED;
	bare = kzalloc(sizeof(*bare), GFP_KERNEL);
	if (!bare)
		return -ENOMEM;
	attr.send_cq = attr.recv_cq = cq->user.cq;
	attr.cap.max_rdma_ctxs = attr.qp_type == IB_QPT_RC ?
					 op_number(call, 2) :
					 0;
	bare->has_contexts = attr.cap.max_rdma_ctxs;
	driver_set_last_chance(true);
	bare->qp = ib_create_qp(pd, &attr);
	driver_set_last_chance(false);
	ret = PTR_ERR_OR_ZERO(bare->qp);
	if (ret) {
		kfree(bare);
		return ret;
	}
	op_name(call, bare->qp);
	op_make(call, bare, destroy_bare_qp);
	return 0;
}

int run_destroy_bare_qp(struct op_call *call)
{
	return op_destroy(call);
}

static int move_qp(struct ib_qp *qp, enum ib_qp_state to, enum qp_extras extras)
{
	struct ib_qp_attr attr = {};
	const int mask = qp_transition(&attr, qp->device, qp->qp_type, to,
				       extras);

	return ib_modify_qp(qp, &attr, mask);
}

int run_modify_qp(struct op_call *call)
{
	struct bare_qp *bare = op_own(call, 0);
	const int last = op_number(call, 1);
	int ret = 0;

	if (!bare)
		return OP_SKIPPED;
	/* Only the adapter takes a QP to the send queue error state. */
	for (int to = op_number(call, 2) ? IB_QPS_RESET : last;
	     to <= last && !ret; to++)
		if (to != IB_QPS_SQE || to == last)
			ret = move_qp(bare->qp, to, op_number(call, 3));
	return ret;
}

int run_query_qp(struct op_call *call)
{
	struct bare_qp *bare = op_share(call, 0);
	struct ib_qp_init_attr init;
	struct ib_qp_attr attr;

	if (!bare)
		return OP_SKIPPED;
	return ib_query_qp(bare->qp, &attr, IB_QP_STATE, &init) ?:
		       (int)attr.qp_state;
}

int run_toggle_mcast(struct op_call *call)
{
	struct bare_qp *bare = op_own(call, 0);

	return bare ? toggle_group(bare) : OP_SKIPPED;
}

static void check_chain(const struct ib_send_wr *wr, int promised)
{
	int count = 0;

	for (; wr; wr = wr->next)
		count++;
	if (count > promised)
		check_fail(
			"wrong-result", NULL,
			"rdma_rw builds %d requests, but asked for room for %d",
			count, promised);
}

int run_rdma_rw(struct op_call *call)
{
	const enum dma_data_direction direction = op_number(call, 2) ?
							  DMA_TO_DEVICE :
							  DMA_FROM_DEVICE;
	struct bare_qp *bare = op_share(call, 0);
	const int count = op_number(call, 1);
	struct rdma_rw_ctx context;
	struct segments segments;
	struct ib_cqe cqe = {};
	int ret;

	if (!bare || !bare->has_contexts)
		return OP_SKIPPED;
	ret = segments_alloc(&segments, count, false);
	if (ret)
		return ret;
	ret = rdma_rw_ctx_init(&context, bare->qp, QP_PORT, segments.list,
			       count, 0, 0, 0, direction);
	if (ret >= 0) {
		check_chain(rdma_rw_ctx_wrs(&context, bare->qp, QP_PORT, &cqe,
					    NULL),
			    ret);
		rdma_rw_ctx_destroy(&context, bare->qp, QP_PORT, segments.list,
				    count, direction);
	}
	segments_free(&segments);
	return ret;
}

static void empty_and_refill(struct ib_qp *qp, struct list_head *pool, int left)
{
	struct ib_mr *mr = ib_mr_pool_get(qp, pool);

	if (!mr != !left)
		check_fail("wrong-result", qp, "a pool has too %s MRs",
			   mr ? "many" : "few");
	if (!mr)
		return;
	empty_and_refill(qp, pool, left - 1);
	ib_mr_pool_put(qp, pool, mr);
}

int run_use_mr_pool(struct op_call *call)
{
	struct bare_qp *bare = op_share(call, 0);
	const int count = op_number(call, 1);
	LIST_HEAD(pool);
	int ret;

	if (!bare)
		return OP_SKIPPED;
	driver_set_last_chance(true);
	ret = ib_mr_pool_init(bare->qp, &pool, count, IB_MR_TYPE_MEM_REG, 1, 0);
	if (!ret) {
		empty_and_refill(bare->qp, &pool, count);
		ib_mr_pool_destroy(bare->qp, &pool);
	}
	driver_set_last_chance(false);
	return ret;
}

int run_modify_srq(struct op_call *call)
{
	struct shared_queue *shared = op_share(call, 0);
	struct ib_srq_attr attr;

	if (!shared)
		return OP_SKIPPED;
	return ib_query_srq(shared->srq, &attr) ?:
		       ib_modify_srq(shared->srq, &attr, IB_SRQ_LIMIT);
}

static int destroy_wq(void *wq)
{
	return ib_destroy_wq_user(wq, NULL);
}

int run_create_wq(struct op_call *call)
{
	struct ib_wq_init_attr attr = { .wq_type = IB_WQT_RQ,
					.max_wr = QUEUE_DEPTH };
	struct ib_pd *pd = client_pd(call, 1);
	struct consumer_cq *cq = op_share(call, 0);
	struct ib_wq *wq;

	if (!pd || !cq)
		return OP_SKIPPED;
	attr.cq = cq->user.cq;
	wq = ib_create_wq(pd, &attr);
	if (IS_ERR(wq))
		return PTR_ERR(wq);
	op_name(call, wq);
	op_make(call, wq, destroy_wq);
	return 0;
}

int run_destroy_wq(struct op_call *call)
{
	return op_destroy(call);
}
