// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * The provider siw: a Soft-iWARP device over eth0. The peer of a consumer's QP is a
 * second QP on the same device. When their connection breaks both are flushed, so
 * all that the consumer has posted completes in the end.
 */
#include "rdma/provider.h"

#include "rdma/providers/siw/linux/model/connection.h"
#include "rdma/providers/siw/linux/model/library.h"
#include "rdma/traffic/soft_link.h"
#include "sim/sim.h"

/* No delayed segment is still on its way after this long. */
#define IDLE_AFTER (SIM_SEC / 2)
#define POLL_BATCH 16

struct peer {
	struct peer *older;
	/* siw gives the number out again once the consumer's QP is destroyed. */
	unsigned int consumer_number;
	bool consumer_has_srq;
	struct ib_cq *cq;
	struct ib_qp *qp;
	struct iwarp_connection *connection;
};

static struct peer *newest;

static struct peer *find_peer(unsigned int qp_number)
{
	struct peer *peer = newest;

	while (peer->consumer_number != qp_number)
		peer = peer->older;
	return peer;
}

/* A send completes once TCP has it, so the consumer can be a whole queue ahead. */
static int size_queues(struct ib_qp *consumer, struct ib_qp_cap *cap)
{
	struct ib_qp_init_attr init = {};
	struct ib_qp_attr attr = {};
	const int ret = ib_query_qp(consumer, &attr, IB_QP_CAP, &init);

	cap->max_recv_wr = 2 * init.cap.max_send_wr;
	cap->max_send_wr = 1 + (consumer->srq ? consumer->recv_cq->cqe :
						init.cap.max_recv_wr);
	return ret;
}

static int connect_to_peer(struct ib_qp *qp)
{
	struct ib_qp_init_attr init = { .qp_type = IB_QPT_RC,
					.sq_sig_type = IB_SIGNAL_REQ_WR };
	struct peer *peer = sim_scratch(sizeof(*peer));
	int ret = size_queues(qp, &init.cap);

	if (ret)
		return ret;
	peer->cq = ib_alloc_cq(qp->device, NULL,
			       init.cap.max_send_wr + 2 * init.cap.max_recv_wr,
			       0, IB_POLL_DIRECT);
	if (IS_ERR(peer->cq))
		return PTR_ERR(peer->cq);
	init.send_cq = peer->cq;
	init.recv_cq = peer->cq;
	peer->qp = ib_create_qp(qp->pd, &init);
	ret = PTR_ERR_OR_ZERO(peer->qp);
	if (ret)
		goto err_free_cq;
	peer->connection = iwarp_connect(qp->device, qp->qp_num,
					 peer->qp->qp_num, false);
	ret = PTR_ERR_OR_ZERO(peer->connection);
	if (ret)
		goto err_destroy_qp;
	peer->consumer_number = qp->qp_num;
	peer->consumer_has_srq = qp->srq;
	peer->older = newest;
	newest = peer;
	return 0;

err_destroy_qp:
	ib_destroy_qp(peer->qp);
err_free_cq:
	ib_free_cq(peer->cq);
	return ret;
}

/* If the peer runs out of receives all the same, it ends the connection. */
static void peer_receives(unsigned int qp_number, unsigned int count)
{
	struct ib_recv_wr *wrs = sim_scratch(count * sizeof(*wrs));
	struct peer *peer = find_peer(qp_number);
	struct ib_wc wcs[POLL_BATCH];

	sim_allow_steps(count * STEPS_PER_PACKET);
	while (ib_poll_cq(peer->cq, POLL_BATCH, wcs) == POLL_BATCH)
		;
	for (unsigned int i = 1; i < count; i++)
		wrs[i - 1].next = &wrs[i];
	ib_post_recv(peer->qp, wrs, NULL);
}

/* Nobody wakes this, and time passes only when no segment is on its way. */
static void wait_idle(void)
{
	sim_wait_timeout(&newest, "the network to come to rest", IDLE_AFTER);
}

static bool peer_sends(unsigned int qp_number, unsigned int count)
{
	struct ib_send_wr *wrs = sim_scratch(count * sizeof(*wrs));
	struct peer *peer = find_peer(qp_number);

	sim_allow_steps(count * STEPS_PER_PACKET);
	for (unsigned int i = 0; i < count; i++) {
		wrs[i].next = i == count - 1 ? NULL : &wrs[i + 1];
		wrs[i].opcode = IB_WR_SEND;
	}
	wrs[count - 1].send_flags = IB_SEND_SOLICITED;
	if (ib_post_send(peer->qp, wrs, NULL))
		return false;
	/* No error flushes an SRQ, so the caller has to know that all have come. */
	if (peer->consumer_has_srq)
		wait_idle();
	return !iwarp_has_ended(peer->connection);
}

static int destroy_connected(struct ib_qp *qp)
{
	struct peer *peer = find_peer(qp->qp_num);
	const int ret = ib_destroy_qp(qp);

	if (ret)
		return ret;
	iwarp_close(peer->connection);
	ib_destroy_qp(peer->qp);
	ib_free_cq(peer->cq);
	return 0;
}

static void *join_qps(struct ib_device *device, u32 client, u32 server,
		      bool ipv6)
{
	return device ? iwarp_connect(device, client, server, ipv6) :
			ERR_PTR(-ENODEV);
}

static void part_qps(void *connection)
{
	iwarp_close(connection);
}

DEFINE_PROVIDER(siw, .driver_id = RDMA_DRIVER_SIW, .probe = soft_link_probe,
		SOFT_LINK_MEMBERS, .connect = connect_to_peer,
		.peer_sends = peer_sends, .peer_receives = peer_receives,
		.wait_idle = wait_idle, .destroy_connected = destroy_connected,
		.join_qps = join_qps, .part_qps = part_qps,
		.library = &siw_library,
		.prepare_udata = siw_library_prepare_udata,
		.find_mapping = siw_library_find_mapping);
