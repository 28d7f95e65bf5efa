/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* What depends on the driver, for siw. rxe.h has the same names. */
#include "base.h"

#include <linux/inet.h>
#include <rdma/iw_cm.h>

#define find_address(path, address) 0

struct connection {
	struct record record;
	struct iw_cm_id *client, *server;
	u32 client_qp, server_qp;
	struct completion events;
	int status;
};

static int handle_iwarp_event(struct iw_cm_id *id, struct iw_cm_event *event)
{
	struct connection *connection = id->context;
	struct iw_cm_conn_param offer = { .ord = 2,
					  .ird = 2,
					  .qpn = connection->server_qp };
	int ret = 0;

	if (event->event == IW_CM_EVENT_CONNECT_REQUEST) {
		ret = iw_cm_accept(id, &offer);
		connection->server = ret ? NULL : id;
		return ret;
	}
	if (event->event == IW_CM_EVENT_CONNECT_REPLY)
		connection->status = event->status;
	complete(&connection->events);
	return ret;
}

static int close_connection(struct record *record)
{
	struct connection *connection = container_of(record, struct connection,
						     record);

	iw_destroy_cm_id(connection->client);
	if (connection->server)
		iw_destroy_cm_id(connection->server);
	return 0;
}

static int connect_by_cm(struct ib_qp *a, struct ib_qp *b, bool ipv6)
{
	static int port = 20000;
	struct connection *connection = new_record(sizeof(*connection));
	struct iw_cm_conn_param offer = { .ord = 2,
					  .ird = 2,
					  .qpn = a->qp_num };
	struct iw_cm_id *listener = iw_create_cm_id(device, handle_iwarp_event,
						    connection);
	const char *host = ipv6 ? "fd00::1" : "10.0.0.1";
	char service[8];
	int ret;

	if (IS_ERR(listener))
		return PTR_ERR(listener);
	init_completion(&connection->events);
	connection->client_qp = a->qp_num;
	connection->server_qp = b->qp_num;
	connection->client = iw_create_cm_id(device, handle_iwarp_event,
					     connection);
	ret = MADE(connection, connection->client, close_connection);
	if (!ret) {
		snprintf(service, sizeof(service), "%d", port++);
		inet_pton_with_scope(&init_net, AF_UNSPEC, host, service,
				     &listener->local_addr);
		inet_pton_with_scope(&init_net, AF_UNSPEC, host, NULL,
				     &connection->client->local_addr);
		connection->client->remote_addr = listener->local_addr;
		ret = iw_cm_listen(listener, 2) ?:
			      iw_cm_connect(connection->client, &offer);
	}
	for (int side = 0; side < 2 && !ret; side++)
		ret = wait_for_completion_timeout(&connection->events, 5 * HZ) ?
			      connection->status :
			      -ETIMEDOUT;
	iw_destroy_cm_id(listener);
	if (ret)
		destroy(&connection->record);
	return ret;
}

/* The connection manager gives an iWARP QP all else. */
#define OWN_ATTRIBUTES (IB_QP_STATE | IB_QP_ACCESS_FLAGS)
#define LAST_OWN_STATE IB_QPS_INIT
#define JOIN_QPS(a, b, ipv6) connect_by_cm(a, b, ipv6)

/* iw_cm has a reference to each QP of a connection. */
static void end_connection_of(const struct ib_qp *qp)
{
	for (struct record *record = newest; record; record = record->older) {
		const struct connection *connection =
			container_of(record, struct connection, record);

		if (record->destroy == close_connection &&
		    (connection->client_qp == qp->qp_num ||
		     connection->server_qp == qp->qp_num))
			destroy(record);
	}
}

#define PART_QPS(qp) end_connection_of(qp)
