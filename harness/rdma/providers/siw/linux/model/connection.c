// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "rdma/providers/siw/linux/model/connection.h"

#include <rdma/iw_cm.h>

#include "run/world.h"
#include "sim/sim.h"

/* These ports are none that an operation of rdma_cm names. */
#define FIRST_PORT 20000
#define READS_IN_FLIGHT 2

/* It is in scratch memory, so an event may come at any time. */
struct iwarp_connection {
	struct iwarp_connection *older;
	struct iw_cm_id *client, *server;
	u32 server_qp;
	/* iw_cm gives one event to each side that has connected or accepted. */
	bool has_reply, is_established;
	int status;
	bool has_ended;
};

static struct iwarp_connection *newest;
static u16 nr_connections;
/* Closing holds this, since the device's removal may close a connection too. */
static DEFINE_MUTEX(closing);

static struct iw_cm_conn_param offer(u32 qp_number)
{
	return (struct iw_cm_conn_param){ .ord = READS_IN_FLIGHT,
					  .ird = READS_IN_FLIGHT,
					  .qpn = qp_number };
}

/* If this fails, iw_cm destroys the new ID. */
static int accept(struct iwarp_connection *connection, struct iw_cm_id *id)
{
	struct iw_cm_conn_param param = offer(connection->server_qp);
	const int ret = iw_cm_accept(id, &param);

	if (!ret)
		connection->server = id;
	return ret;
}

static int handle_event(struct iw_cm_id *id, struct iw_cm_event *event)
{
	struct iwarp_connection *connection = id->context;
	int ret = 0;

	switch (event->event) {
	case IW_CM_EVENT_CONNECT_REQUEST:
		ret = accept(connection, id);
		break;
	case IW_CM_EVENT_CONNECT_REPLY:
		connection->has_reply = true;
		connection->status = event->status;
		break;
	case IW_CM_EVENT_ESTABLISHED:
		connection->is_established = true;
		break;
	default:
		connection->has_ended = true;
	}
	sim_release(connection);
	sim_wake(connection);
	return ret;
}

/* This is address 0 of eth0: see kernel/linux/net/address.h. */
static struct sockaddr_storage own_address(bool ipv6, u16 port)
{
	union {
		struct sockaddr_storage storage;
		struct sockaddr_in ipv4;
		struct sockaddr_in6 ipv6;
	} address = {};

	if (ipv6)
		address.ipv6 = (struct sockaddr_in6){
			AF_INET6, htons(port),
			.sin6_addr.s6_addr = { 0xfd, [15] = 1 }
		};
	else
		address.ipv4 = (struct sockaddr_in){ AF_INET,
						     htons(port),
						     { htonl(10 << 24 | 1) } };
	return address.storage;
}

static int call(struct iwarp_connection *connection,
		const struct iw_cm_id *listener, u32 qp_number, bool ipv6)
{
	struct iw_cm_conn_param param = offer(qp_number);
	struct iw_cm_id *id = iw_create_cm_id(listener->device, handle_event,
					      connection);
	int ret;

	if (IS_ERR(id))
		return PTR_ERR(id);
	connection->client = id;
	id->local_addr = own_address(ipv6, 0);
	id->remote_addr = listener->local_addr;
	ret = iw_cm_connect(id, &param);
	if (ret)
		return ret;
	while (!connection->has_reply ||
	       (!connection->status && !connection->is_established &&
		!connection->has_ended))
		sim_wait(connection, "an event of iw_cm", ACTOR_NONE);
	sim_acquire(connection);
	return connection->status ?: connection->has_ended ? -ECONNRESET : 0;
}

struct iwarp_connection *iwarp_connect(struct ib_device *device, u32 client,
				       u32 server, bool ipv6)
{
	struct iwarp_connection *connection = sim_scratch(sizeof(*connection));
	struct iw_cm_id *listener = iw_create_cm_id(device, handle_event,
						    connection);
	int ret;

	if (IS_ERR(listener))
		return ERR_CAST(listener);
	connection->server_qp = server;
	listener->local_addr = own_address(ipv6, FIRST_PORT + nr_connections++);
	ret = iw_cm_listen(listener, 2) ?:
		      call(connection, listener, client, ipv6);
	/* This waits for a request that is being accepted. */
	iw_destroy_cm_id(listener);
	if (ret) {
		iwarp_close(connection);
		return ERR_PTR(ret);
	}
	connection->older = newest;
	newest = connection;
	return connection;
}

bool iwarp_has_ended(const struct iwarp_connection *connection)
{
	return connection->has_ended;
}

void iwarp_close(struct iwarp_connection *connection)
{
	mutex_lock(&closing);
	sim_acquire(connection);
	if (connection->client)
		iw_destroy_cm_id(connection->client);
	if (connection->server)
		iw_destroy_cm_id(connection->server);
	connection->client = NULL;
	connection->server = NULL;
	mutex_unlock(&closing);
}

static int note_device(struct ib_device *device)
{
	return rdma_protocol_iwarp(device, 1) ? 0 : -EOPNOTSUPP;
}

/* The connections that are left are those of pairs which user space has kept. */
static void close_remaining(struct ib_device *device, void *data)
{
	world_destroy_objects();
	for (struct iwarp_connection *each = newest; each; each = each->older)
		iwarp_close(each);
}

static struct ib_client client = {
	.name = "cqfuzz_iwarp",
	.add = note_device,
	.remove = close_remaining,
};

static void register_client(void)
{
	WARN_ON(ib_register_client(&client));
}
DEFINE_WORLD_HOOK(STAGE_LOAD, register_client);

static void unregister_client(void)
{
	ib_unregister_client(&client);
}
DEFINE_WORLD_HOOK(STAGE_UNLOAD, unregister_client);
