/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* What depends on the driver, for siw. rxe.h has the same names. */
#include "files.h"

#include <netdb.h>
#include <rdma/rdma_cma.h>

/* The connection manager gives an iWARP QP all else. */
#define OWN_ATTRIBUTES (IBV_QP_STATE | IBV_QP_ACCESS_FLAGS)

static struct rdma_cm_id *next_event(struct rdma_event_channel *channel)
{
	struct rdma_cm_event *event;

	return rdma_get_cm_event(channel, &event) || rdma_ack_cm_event(event) ?
		       NULL :
		       event->id;
}

static int connect_by_cm(struct ibv_qp *a, struct ibv_qp *b, bool ipv6)
{
	struct rdma_conn_param offer = { .responder_resources = 2,
					 .initiator_depth = 2,
					 .qp_num = a->qp_num };
	struct rdma_event_channel *channel = rdma_create_event_channel();
	struct rdma_cm_id *listener, *client, *server;
	struct addrinfo *address;

	if (getaddrinfo(ipv6 ? "fd00::1" : "10.0.0.1", NULL, NULL, &address) ||
	    rdma_create_id(channel, &listener, NULL, RDMA_PS_TCP) ||
	    rdma_create_id(channel, &client, NULL, RDMA_PS_TCP) ||
	    rdma_bind_addr(listener, address->ai_addr) ||
	    rdma_listen(listener, 2) ||
	    rdma_resolve_addr(client, NULL, rdma_get_local_addr(listener),
			      1000) ||
	    !next_event(channel) || rdma_resolve_route(client, 1000) ||
	    !next_event(channel) || rdma_connect(client, &offer))
		return -errno;
	server = next_event(channel);
	offer.qp_num = b->qp_num;
	if (!server || rdma_accept(server, &offer) || !next_event(channel) ||
	    !next_event(channel))
		return -errno;
	return CHECKED(rdma_destroy_id(listener));
}

#define JOIN_QPS(a, b, ipv6) connect_by_cm(a, b, ipv6)

#define LAST_OWN_STATE IBV_QPS_INIT

#define HAS_GIDS false
