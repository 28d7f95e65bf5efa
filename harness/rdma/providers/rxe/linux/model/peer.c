// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "rdma/providers/rxe/linux/peer.h"

#include <linux/mutex.h>

#include "rdma/traffic/roce.h"
#include "rdma/traffic/soft_link.h"
#include "sim/sim.h"

/* A packet is sent again after 33 ms, and given up after a quarter of a second. */
#define TIMEOUT 13
#define RETRIES 6
#define IDLE_AFTER (SIM_SEC / 2)

struct peer {
	struct peer *older;
	unsigned int consumer_number;
	/* The lock keeps @consumer, which is NULL once that is being destroyed. */
	struct mutex lock;
	struct ib_qp *consumer;
	struct ib_cq *cq;
	struct ib_qp *qp;
	struct ib_cqe sent, received;
	/* It has this many sends that it has not seen complete, of at most @depth. */
	unsigned int nr_sending, depth;
	bool disconnected;
};

static struct peer *newest;

static struct peer *find_peer(unsigned int qp_number)
{
	struct peer *peer = newest;

	while (peer->consumer_number != qp_number)
		peer = peer->older;
	return peer;
}

static void disconnect(struct peer *peer)
{
	struct ib_qp_attr attr = { .qp_state = IB_QPS_ERR };

	mutex_lock(&peer->lock);
	if (peer->consumer && !peer->disconnected)
		ib_modify_qp(peer->consumer, &attr, IB_QP_STATE);
	peer->disconnected = true;
	mutex_unlock(&peer->lock);
	sim_wake(peer);
}

static void receive_done(struct ib_cq *cq, struct ib_wc *wc)
{
	if (wc->status != IB_WC_SUCCESS)
		disconnect(cq->cq_context);
}

static void send_done(struct ib_cq *cq, struct ib_wc *wc)
{
	struct peer *peer = cq->cq_context;

	if (wc->status != IB_WC_SUCCESS)
		disconnect(peer);
	else if (!--peer->nr_sending)
		sim_wake(peer);
}

static int make_ready(struct ib_qp *qp, const struct roce_settings *settings,
		      const struct ib_qp *other)
{
	struct ib_qp_attr attr;
	int ret = 0;

	for (enum ib_qp_state state = IB_QPS_INIT; state <= IB_QPS_RTS && !ret;
	     state++)
		ret = ib_modify_qp(qp, &attr,
				   roce_transition(&attr, settings, state,
						   other->qp_num));
	return ret;
}

/* The peer may wait for the acknowledgements of a whole queue while it sends another. */
static int size_queues(struct ib_qp *consumer, struct ib_qp_cap *cap)
{
	struct ib_qp_init_attr init = {};
	struct ib_qp_attr attr = {};
	const int ret = ib_query_qp(consumer, &attr, IB_QP_CAP, &init);

	cap->max_recv_wr = init.cap.max_send_wr;
	cap->max_send_wr = consumer->srq ? consumer->recv_cq->cqe :
					   2 * init.cap.max_recv_wr;
	return ret;
}

int peer_connect(struct ib_qp *qp)
{
	struct roce_settings settings = { .type = IB_QPT_RC,
					  .mtu = IB_MTU_1024,
					  .timeout = TIMEOUT,
					  .retries = RETRIES,
					  .rnr_timer = IB_RNR_TIMER_001_28 };
	struct ib_qp_init_attr init = { .qp_type = IB_QPT_RC,
					.sq_sig_type = IB_SIGNAL_ALL_WR };
	struct peer *peer = sim_scratch(sizeof(*peer));
	int ret = roce_address(&settings.address, PATH_IPV4) ?:
			  size_queues(qp, &init.cap);

	if (ret)
		return ret;
	mutex_init(&peer->lock);
	peer->sent.done = send_done;
	peer->received.done = receive_done;
	peer->cq = ib_alloc_cq(qp->device, peer,
			       init.cap.max_send_wr + 2 * init.cap.max_recv_wr,
			       0, IB_POLL_UNBOUND_WORKQUEUE);
	if (IS_ERR(peer->cq))
		return PTR_ERR(peer->cq);
	init.send_cq = init.recv_cq = peer->cq;
	peer->qp = ib_create_qp(qp->pd, &init);
	ret = PTR_ERR_OR_ZERO(peer->qp);
	if (ret)
		goto err_free_cq;
	ret = make_ready(peer->qp, &settings, qp) ?:
		      make_ready(qp, &settings, peer->qp);
	if (ret)
		goto err_destroy_qp;
	peer->consumer = qp;
	peer->consumer_number = qp->qp_num;
	peer->depth = init.cap.max_send_wr;
	peer->older = newest;
	newest = peer;
	return 0;

err_destroy_qp:
	ib_destroy_qp(peer->qp);
err_free_cq:
	ib_free_cq(peer->cq);
	return ret;
}

void peer_receives(unsigned int qp_number, unsigned int count)
{
	struct peer *peer = find_peer(qp_number);
	struct ib_recv_wr *wrs = sim_scratch(count * sizeof(*wrs));

	sim_allow_steps(count * STEPS_PER_PACKET);
	for (unsigned int i = 0; i < count; i++) {
		wrs[i].next = i == count - 1 ? NULL : &wrs[i + 1];
		wrs[i].wr_cqe = &peer->received;
	}
	/* The worker may be behind, and the CQ must not overrun. */
	ib_process_cq_direct(peer->cq, -1);
	/* A queue that is full holds enough: the sends before these were flushed. */
	ib_post_recv(peer->qp, wrs, NULL);
}

bool peer_sends(unsigned int qp_number, unsigned int count)
{
	struct peer *peer = find_peer(qp_number);
	struct ib_send_wr *wrs = sim_scratch(count * sizeof(*wrs));

	sim_allow_steps(count * STEPS_PER_PACKET);
	for (unsigned int i = 0; i < count; i++) {
		wrs[i].next = i == count - 1 ? NULL : &wrs[i + 1];
		wrs[i].wr_cqe = &peer->sent;
		wrs[i].opcode = IB_WR_SEND;
	}
	wrs[count - 1].send_flags = IB_SEND_SOLICITED;
	peer->nr_sending += count;
	if (peer->nr_sending > peer->depth || ib_post_send(peer->qp, wrs, NULL))
		disconnect(peer);
	/* No error flushes an SRQ, so the caller has to know what has arrived. */
	while (peer->consumer->srq && peer->nr_sending && !peer->disconnected)
		sim_wait(peer, "the acknowledgements of a peer's sends",
			 ACTOR_NONE);
	return !peer->disconnected;
}

/* Nobody wakes this, and time passes only when no packet is on its way. */
void peer_wait_idle(void)
{
	sim_wait_timeout(&newest, "the network to come to rest", IDLE_AFTER);
}

int peer_destroy_connected(struct ib_qp *qp)
{
	struct peer *peer = find_peer(qp->qp_num);
	int ret;

	mutex_lock(&peer->lock);
	peer->consumer = NULL;
	mutex_unlock(&peer->lock);
	ret = ib_destroy_qp(qp);
	if (ret) {
		peer->consumer = qp;
		return ret;
	}
	ib_destroy_qp(peer->qp);
	ib_free_cq(peer->cq);
	return 0;
}
