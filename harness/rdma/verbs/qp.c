// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Operations on the QPs and SRQs whose CQs the core polls. */
#include <linux/slab.h>

#include "check/finding.h"
#include "rdma/verbs/client.h"
#include "rdma/verbs/cq.h"
#include "rdma/driver_call.h"

#define MAX_IDLE_ROUNDS 32
#define COUNT_ARG NUMBER_ARG(count, 1, 4, PROVIDER_MAX_CQE, 1)
#define IO_FAULTS \
	"late_event repeated_event spurious_interrupt cq_overrun poll_cq"
#define DRAIN_FAULTS "modify_qp post_send post_recv"

struct consumer_qp {
	struct endpoint endpoint;
	/* A drain has used up the QP's one last-WQE event. */
	bool last_wqe_seen;
};

static const struct object_type qp_type = {
	.prefix = "qp",
	.help = "a kernel queue pair",
};
const struct object_type srq_type = {
	.prefix = "srq",
	.help = "a kernel shared receive queue",
};

static int destroy_srq(void *object)
{
	struct shared_queue *shared = object;
	int ret = ib_destroy_srq_user(shared->srq, NULL);

	if (!ret)
		kfree(shared);
	return ret;
}

static int run_create_srq(struct op_call *call)
{
	struct ib_srq_init_attr attr = { .attr.max_wr = PROVIDER_MAX_CQE };
	struct ib_pd *pd = client_pd(call, 0);
	struct shared_queue *shared;
	int ret;

	if (!pd)
		return OP_SKIPPED;
	shared = kzalloc(sizeof(*shared), GFP_KERNEL);
	if (!shared)
		return -ENOMEM;
	mutex_init(&shared->lock);
	shared->srq = ib_create_srq(pd, &attr);
	ret = PTR_ERR_OR_ZERO(shared->srq);
	if (ret) {
		kfree(shared);
		return ret;
	}
	op_name(call, shared->srq);
	op_make(call, shared, destroy_srq);
	return 0;
}
DEFINE_OP(create_srq, .help = "ib_create_srq()", .group = "srq", .weight = 2,
	  .makes = &srq_type, .args = { OPTIONAL_ARG(pd, pd_type) },
	  .faults = "kmalloc create_srq", .run = run_create_srq);

DEFINE_OP(destroy_srq, .help = "ib_destroy_srq(), after its QPs",
	  .group = "srq", .weight = 2, .destroys = true,
	  .args = { OBJECT_ARG(srq, srq_type) }, .faults = "destroy_srq",
	  .run = op_destroy);

/* Returns how many CQs the QP's two queues use. */
static unsigned int distinct_cqs(const struct endpoint *endpoint)
{
	return endpoint->users[QP_SEND] == endpoint->users[QP_RECV] ? 1 : 2;
}

static bool drain_polls(const struct endpoint *endpoint, enum qp_queue queue,
			bool whole)
{
	const struct cq_user *user = endpoint->users[queue];

	return cq_is_direct(user) ||
	       (whole && endpoint->shared && user == endpoint->users[QP_RECV]);
}

static void call_drain(struct endpoint *endpoint, bool whole)
{
	unsigned int nr_cqs = distinct_cqs(endpoint);

	for (unsigned int i = 0; i < nr_cqs; i++) {
		audit_reserve(endpoint->queues[i], 1);
		if (drain_polls(endpoint, i, whole))
			audit_begin_poll(endpoint->users[i]->audit);
	}
	if (whole)
		ib_drain_qp(endpoint->qp);
	else
		ib_drain_sq(endpoint->qp);
	for (unsigned int i = 0; i < nr_cqs; i++) {
		if (drain_polls(endpoint, i, whole))
			audit_end_poll(endpoint->users[i]->audit);
		audit_reserve(endpoint->queues[i], -1);
	}
}

static void settle_after_drain(struct endpoint *endpoint, enum qp_queue queue)
{
	struct cq_user *user = endpoint->users[queue];

	audit_expect_all(endpoint->queues[queue]);
	/* Not every core drains an SRQ, and none waits for a second poller. */
	if (audit_is_ordered(user->audit) &&
	    !(queue == QP_RECV && endpoint->shared))
		audit_check_settled(endpoint->queues[queue],
				    "when the drain returns");
	else
		cq_wait(user, endpoint->queues[queue]);
}

static int drain(struct consumer_qp *qp)
{
	struct endpoint *endpoint = &qp->endpoint;
	unsigned int failures = driver_call_failures();
	bool whole = !qp->last_wqe_seen;

	if (!cq_has_room_for_drain(endpoint->users[QP_SEND]) ||
	    !cq_has_room_for_drain(endpoint->users[QP_RECV]))
		return OP_SKIPPED;
	qp->last_wqe_seen = endpoint->shared;
	call_drain(endpoint, whole);
	if (driver_call_failures() != failures)
		return -EIO;
	settle_after_drain(endpoint, QP_SEND);
	settle_after_drain(endpoint, QP_RECV);
	return 0;
}

/* A callback could otherwise come after the CQ has gone back to the pool. */
static int flush_pooled_queues(struct consumer_qp *qp)
{
	struct endpoint *endpoint = &qp->endpoint;
	unsigned int failures = driver_call_failures();

	for (unsigned int i = 0; i < NR_QP_QUEUES; i++) {
		if (!to_consumer_cq(endpoint->users[i])->pooled)
			continue;
		if (i == QP_SEND)
			ib_drain_sq(endpoint->qp);
		else
			ib_drain_rq(endpoint->qp);
		if (driver_call_failures() != failures)
			return -EIO;
		settle_after_drain(endpoint, i);
	}
	return 0;
}

static int destroy_qp(void *object)
{
	struct consumer_qp *qp = object;
	int ret = flush_pooled_queues(qp) ?: endpoint_close(&qp->endpoint);

	if (!ret)
		kfree(qp);
	return ret;
}

enum {
	CREATE_CQ,
	CREATE_RECV_CQ,
	CREATE_SRQ,
	CREATE_PD
};

static bool claim_queues(struct op_call *call, struct endpoint *endpoint)
{
	struct consumer_cq *send_cq = op_share(call, CREATE_CQ);
	struct consumer_cq *recv_cq = op_has(call, CREATE_RECV_CQ) ?
					      op_share(call, CREATE_RECV_CQ) :
					      send_cq;

	if (!send_cq || !recv_cq)
		return false;
	endpoint->users[QP_SEND] = &send_cq->user;
	endpoint->users[QP_RECV] = &recv_cq->user;
	if (!op_has(call, CREATE_SRQ))
		return true;
	endpoint->shared = op_share(call, CREATE_SRQ);
	/* Draining an SRQ polls the CQ, under the pool's other users. */
	return endpoint->shared && !recv_cq->pooled;
}

static int run_create_qp(struct op_call *call)
{
	struct ib_pd *pd = client_pd(call, CREATE_PD);
	struct endpoint endpoint = {};
	struct consumer_qp *qp;
	int ret;

	if (!pd || !claim_queues(call, &endpoint))
		return OP_SKIPPED;
	qp = kzalloc(sizeof(*qp), GFP_KERNEL);
	if (!qp)
		return -ENOMEM;
	qp->endpoint = endpoint;
	ret = endpoint_open(&qp->endpoint, pd);
	if (ret) {
		kfree(qp);
		return ret;
	}
	op_name(call, qp->endpoint.qp);
	op_make(call, qp, destroy_qp);
	return 0;
}
DEFINE_OP(create_qp, .help = "ib_create_qp(); without recv_cq, cq serves both",
	  .group = "qp", .weight = 12, .makes = &qp_type,
	  .args = { OBJECT_ARG(cq, cq_type), OPTIONAL_ARG(recv_cq, cq_type),
		    OPTIONAL_ARG(srq, srq_type), OPTIONAL_ARG(pd, pd_type) },
	  .faults = "kmalloc create_qp modify_qp", .run = run_create_qp);

DEFINE_OP(destroy_qp,
	  .help = "ib_destroy_qp(); only queues on the pool are drained first",
	  .group = "qp", .weight = 10, .destroys = true,
	  .args = { OBJECT_ARG(qp, qp_type) }, .faults = "destroy_qp",
	  .run = op_destroy);

static int run_drain_qp(struct op_call *call)
{
	struct consumer_qp *qp = op_own(call, 0);

	return qp ? drain(qp) : OP_SKIPPED;
}
DEFINE_OP(drain_qp, .help = "ib_drain_qp(), if its CQs have room",
	  .group = "qp", .weight = 6, .args = { OBJECT_ARG(qp, qp_type) },
	  .faults = DRAIN_FAULTS " " IO_FAULTS, .run = run_drain_qp);

static int run_fail_qp(struct op_call *call)
{
	struct consumer_qp *qp = op_own(call, 0);

	return qp ? endpoint_fail(&qp->endpoint) : OP_SKIPPED;
}
DEFINE_OP(fail_qp,
	  .help = "ib_modify_qp() to the error state, which flushes it",
	  .group = "qp", .weight = 3, .args = { OBJECT_ARG(qp, qp_type) },
	  .faults = "modify_qp", .run = run_fail_qp);

static int run_post_send(struct op_call *call)
{
	struct consumer_qp *qp = op_own(call, 0);

	if (!qp)
		return OP_SKIPPED;
	return endpoint_send(&qp->endpoint, op_number(call, 1),
			     op_number(call, 2));
}
DEFINE_OP(post_send, .help = "ib_post_send(), of as many as there is room for",
	  .group = "qp", .weight = 14,
	  .args = { OBJECT_ARG(qp, qp_type), COUNT_ARG,
		    CHOICE_ARG(signal, signalling_names, SIGNAL_ALL) },
	  .faults = "post_send " IO_FAULTS, .run = run_post_send);

static int run_post_burst(struct op_call *call)
{
	struct consumer_qp *qp = op_own(call, 0);

	if (!qp)
		return OP_SKIPPED;
	return endpoint_send(&qp->endpoint, PROVIDER_MAX_CQE, SIGNAL_ALL);
}
DEFINE_OP(post_burst, .help = "ib_post_send(), of enough to fill the CQ",
	  .group = "qp", .weight = 3, .args = { OBJECT_ARG(qp, qp_type) },
	  .faults = "post_send " IO_FAULTS, .run = run_post_burst);

static int run_post_recv(struct op_call *call)
{
	struct consumer_qp *qp = op_own(call, 0);

	if (!qp)
		return OP_SKIPPED;
	return endpoint_receive(&qp->endpoint, op_number(call, 1),
				op_number(call, 2));
}
DEFINE_OP(post_recv,
	  .help = "ib_post_recv() or ib_post_srq_recv(); the peer may send",
	  .group = "qp", .weight = 8,
	  .args = { OBJECT_ARG(qp, qp_type), COUNT_ARG,
		    CHOICE_ARG(peer, peer_names, PEER_SENDS) },
	  .faults = "post_recv post_srq_recv " IO_FAULTS, .run = run_post_recv);

static int run_wait_qp(struct op_call *call)
{
	struct consumer_qp *qp = op_share(call, 0);

	if (!qp)
		return OP_SKIPPED;
	for (unsigned int i = 0; i < NR_QP_QUEUES; i++)
		cq_wait(qp->endpoint.users[i], qp->endpoint.queues[i]);
	return 0;
}
DEFINE_OP(wait_qp, .help = "wait for the completions that the QP is owed",
	  .group = "qp", .weight = 6, .args = { OBJECT_ARG(qp, qp_type) },
	  .run = run_wait_qp);

static int run_ping_pong(struct op_call *call)
{
	struct consumer_qp *qp = op_own(call, 0);
	int rounds = op_number(call, 1);

	if (!qp)
		return OP_SKIPPED;
	/* Each round waits for a network to rest, and too many look like a livelock. */
	if (provider()->peer_receives &&
	    cq_is_direct(qp->endpoint.users[QP_SEND]))
		rounds = min(rounds, MAX_IDLE_ROUNDS);
	for (int round = 0; round < rounds; round++) {
		struct endpoint *endpoint = &qp->endpoint;
		int ret = endpoint_send(endpoint, op_number(call, 2),
					SIGNAL_ALL);

		if (ret < 0)
			return ret;
		cq_wait(endpoint->users[QP_SEND], endpoint->queues[QP_SEND]);
	}
	return 0;
}
DEFINE_OP(ping_pong,
	  .help = "send and wait, again and again: what DIM measures",
	  .group = "qp", .weight = 2,
	  .args = { OBJECT_ARG(qp, qp_type), NUMBER_ARG(rounds, 1, 6, 140, 2),
		    NUMBER_ARG(count, 1, 2, 16, 1) },
	  .faults = "modify_cq " IO_FAULTS, .run = run_ping_pong);
