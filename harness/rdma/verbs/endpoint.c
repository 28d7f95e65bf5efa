// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Posting work requests, and their callback. */
#include "rdma/driver_call.h"
#include "rdma/provider.h"
#include "rdma/verbs/endpoint.h"
#include "run/op.h"
#include "sim/sim.h"
#include "sim/trace.h"

const char *const signalling_names[] = { "all", "last", "none", NULL };
const char *const peer_names[] = { "sends", "silent", NULL };

struct request {
	struct ib_cqe cqe;
	struct cq_user *user;
	struct audit_request *entry;
};

static void request_done(struct ib_cq *cq, struct ib_wc *wc)
{
	struct request *request = container_of(wc->wr_cqe, struct request, cqe);
	struct cq_user *user = request->user;

	if (audit_is_ordered(user->audit))
		user->completions++;
	audit_complete(request->entry, wc->status == IB_WC_SUCCESS);
}

static struct ib_cqe *new_request(struct endpoint *endpoint,
				  enum qp_queue queue, bool signalled)
{
	struct request *request = sim_scratch(sizeof(*request));

	request->cqe.done = request_done;
	request->user = endpoint->users[queue];
	request->entry = audit_post(endpoint->queues[queue], signalled);
	return &request->cqe;
}

static void qp_event(struct ib_event *event, void *context)
{
	const struct endpoint *endpoint = context;

	/* A real handler would look at its connection too. */
	WARN_ON(event->device != endpoint->users[QP_SEND]->cq->device);
	trace_note(event->element.qp, "the consumer hears of event %d",
		   event->event);
}

int endpoint_open(struct endpoint *endpoint, struct ib_pd *pd)
{
	struct cq_user *const *users = endpoint->users;
	struct ib_qp_init_attr attr = {
		.event_handler = qp_event,
		.qp_context = endpoint,
		.send_cq = users[QP_SEND]->cq,
		.recv_cq = users[QP_RECV]->cq,
		.srq = endpoint->shared ? endpoint->shared->srq : NULL,
		/* Each queue has room for one more, which a drain posts. */
		.cap.max_send_wr = users[QP_SEND]->size + 1,
		.cap.max_recv_wr = users[QP_RECV]->size + 1,
#ifdef CQFUZZ_LINUX
		/* mlx5 cannot size a receive that has no segment. */
		.cap.max_recv_sge = 1,
#endif
		.sq_sig_type = IB_SIGNAL_REQ_WR,
		.qp_type = IB_QPT_RC,
	};
	int ret;

	endpoint->qp = ib_create_qp(pd, &attr);
	if (IS_ERR(endpoint->qp))
		return PTR_ERR(endpoint->qp);
	ret = provider()->connect(endpoint->qp);
	if (ret) {
		driver_set_last_chance(true);
		ib_destroy_qp(endpoint->qp);
		driver_set_last_chance(false);
		return ret;
	}
	for (unsigned int i = 0; i < NR_QP_QUEUES; i++)
		endpoint->queues[i] = audit_open_queue(users[i]->audit,
						       users[i]->size);
	return 0;
}

int endpoint_send(struct endpoint *endpoint, unsigned int count,
		  enum signalling signalling)
{
	struct audit_queue *queue = endpoint->queues[QP_SEND];
	const struct ib_send_wr *bad_wr;
	unsigned int posted;
	struct ib_send_wr *wrs;
	int ret;

	count = min(count, audit_room(queue));
	if (!count)
		return OP_SKIPPED;
	wrs = sim_scratch(count * sizeof(*wrs));
	for (unsigned int i = 0; i < count; i++) {
		bool last = i == count - 1;
		bool signalled = signalling == SIGNAL_ALL ||
				 (signalling == SIGNAL_LAST && last);

		wrs[i].next = last ? NULL : &wrs[i + 1];
		wrs[i].wr_cqe = new_request(endpoint, QP_SEND, signalled);
		wrs[i].opcode = IB_WR_SEND;
		wrs[i].send_flags = signalled ? IB_SEND_SIGNALED : 0;
	}

	if (provider()->peer_receives)
		provider()->peer_receives(endpoint->qp->qp_num, count);
	ret = ib_post_send(endpoint->qp, wrs, &bad_wr);
	posted = ret ? bad_wr - wrs : count;
	audit_cancel(queue, count - posted);
	audit_expect(queue, posted);
	return ret ?: (int)count;
}

static int post_receives(struct endpoint *endpoint, unsigned int count,
			 enum peer peer)
{
	struct audit_queue *queue = endpoint->queues[QP_RECV];
	struct shared_queue *shared = endpoint->shared;
	const struct ib_recv_wr *bad_wr;
	unsigned int posted;
	struct ib_recv_wr *wrs;
	int ret;

	count = min(count, audit_room(queue));
	if (!count)
		return OP_SKIPPED;
	wrs = sim_scratch(count * sizeof(*wrs));
	for (unsigned int i = 0; i < count; i++) {
		wrs[i].next = i == count - 1 ? NULL : &wrs[i + 1];
		wrs[i].wr_cqe = new_request(endpoint, QP_RECV, true);
	}

	ret = shared ? ib_post_srq_recv(shared->srq, wrs, &bad_wr) :
		       ib_post_recv(endpoint->qp, wrs, &bad_wr);
	posted = ret ? bad_wr - wrs : count;
	if (posted && peer == PEER_SENDS &&
	    !provider()->peer_sends(endpoint->qp->qp_num, posted) && shared) {
		shared->out_of_step = true;
		/* A real peer may have got some of its messages through. */
		if (provider()->peer_receives) {
			audit_waive(queue, count);
			return 0;
		}
		posted = 0;
	}
	audit_cancel(queue, count - posted);
	if (peer == PEER_SENDS)
		audit_expect(queue, posted);
	return ret ?: (int)posted;
}

int endpoint_receive(struct endpoint *endpoint, unsigned int count,
		     enum peer peer)
{
	struct shared_queue *shared = endpoint->shared;
	int ret = OP_SKIPPED;

	if (!shared)
		return post_receives(endpoint, count, peer);

	/* The audit has to know which QP will take each receive. */
	mutex_lock(&shared->lock);
	if (!shared->out_of_step)
		ret = post_receives(endpoint, count, PEER_SENDS);
	mutex_unlock(&shared->lock);
	return ret;
}

int endpoint_fail(struct endpoint *endpoint)
{
	struct ib_qp_attr attr = { .qp_state = IB_QPS_ERR };
	int ret = ib_modify_qp(endpoint->qp, &attr, IB_QP_STATE);

	if (ret)
		return ret;
	for (unsigned int i = 0; i < NR_QP_QUEUES; i++)
		audit_expect_all(endpoint->queues[i]);
	return 0;
}

int endpoint_close(struct endpoint *endpoint)
{
	int ret = provider()->destroy_connected ?
			  provider()->destroy_connected(endpoint->qp) :
			  ib_destroy_qp(endpoint->qp);

	if (ret)
		return ret;
	for (unsigned int i = 0; i < NR_QP_QUEUES; i++)
		audit_close_queue(endpoint->queues[i]);
	return 0;
}
