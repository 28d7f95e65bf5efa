// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The connection manager, from user space. */
#include "../addresses.h"
#include "files.h"

#include <linux/rtnetlink.h>
#include <net/if.h>
#include <netdb.h>
#include <poll.h>
#include <rdma/rdma_cma.h>

#define EVENT(name) (1UL << RDMA_CM_EVENT_##name)

#define FINAL_EVENTS                                                     \
	(EVENT(ADDR_ERROR) | EVENT(ROUTE_ERROR) | EVENT(CONNECT_ERROR) | \
	 EVENT(UNREACHABLE) | EVENT(REJECTED) | EVENT(DISCONNECTED) |    \
	 EVENT(DEVICE_REMOVAL) | EVENT(TIMEWAIT_EXIT))

#define EVENT_WAIT_MS 600

/* One end of a connection. */
struct end {
	struct rdma_cm_id *id;
	struct ibv_qp *qp;
	const char *host;
	int port;
	_Atomic unsigned long events, nr_events;
	bool is_server;
	/* A listener keeps the requests that nobody has taken in a list. */
	struct end *listener, *peer, *next_request;
};

static struct sockaddr *address_of(const char *host, int port)
{
	struct addrinfo *found;
	char service[16];

	snprintf(service, sizeof(service), "%d", port ? 7470 + port : 0);
	return getaddrinfo(host, service, NULL, &found) ? NULL : found->ai_addr;
}

/* Whichever thread reads an event passes it on to the end that it is for. */
static int op_cm_get_event(struct rdma_event_channel *file)
{
	struct rdma_cm_event *event;
	struct end *end;

	if (rdma_get_cm_event(file, &event))
		return -errno;
	end = event->id->context;
	if (event->event == RDMA_CM_EVENT_CONNECT_REQUEST) {
		struct end *server = calloc(1, sizeof(*server));

		*server = (struct end){ .id = event->id,
					.is_server = true,
					.listener = end,
					.next_request = end->next_request };
		event->id->context = server;
		end->next_request = server;
	}
	end->events |= 1UL << event->event;
	end->nr_events++;
	return CHECKED(rdma_ack_cm_event(event));
}

static bool has_event(const struct end *end)
{
	struct pollfd entry = { end->id->channel->fd, POLLIN };

	return poll(&entry, 1, 0) == 1 && entry.revents == POLLIN;
}

#define READ_EVENTS_UNTIL(end, condition)                                  \
	WAIT_UNTIL((condition) || (has_event(end) &&                       \
				   !op_cm_get_event((end)->id->channel) && \
				   (condition)),                           \
		   EVENT_WAIT_MS)

static int await_event(struct end *end, unsigned long events)
{
	if (!READ_EVENTS_UNTIL(end, end->events & (events | FINAL_EVENTS)))
		return -ETIMEDOUT;
	return end->events & events ? 0 : -ECONNABORTED;
}

static int op_cm_open(struct rdma_event_channel **made, int mode)
{
	return MADE(made, rdma_create_event_channel()) ?:
		       CHECKED(fcntl((*made)->fd, F_SETFL,
				     mode == MODE_BLOCKING ? 0 : O_NONBLOCK));
}

static int op_cm_close(struct rdma_event_channel *file)
{
	const int descriptor = file->fd;

	file->fd = -1;
	return CHECKED(close(descriptor));
}

#define PS_TCP RDMA_PS_TCP
#define PS_UDP RDMA_PS_UDP
#define PS_IPOIB RDMA_PS_IPOIB
#define PS_IB RDMA_PS_IB

static int new_end(struct end **made, struct rdma_event_channel *file, int ps)
{
	static struct rdma_event_channel no_file = { -1 };
	static struct rdma_cm_id never_made = { .channel = &no_file };

	*made = calloc(1, sizeof(**made));
	(*made)->id = &never_made;
	return CHECKED(rdma_create_id(file, &(*made)->id, *made, ps));
}

static int op_cm_bind(struct end *id, const char *addr, int port)
{
	if (rdma_bind_addr(id->id, address_of(addr, port)))
		return -errno;
	id->host = addr;
	id->port = port;
	return 0;
}

static int op_cm_listen(struct end *id, int backlog)
{
	return CHECKED(rdma_listen(id->id, backlog));
}

enum {
	SOURCE_UNSET,
	SOURCE_SAME,
};

static int op_cm_resolve_addr(struct end *id, const char *addr, int port,
			      int source)
{
	return CHECKED(rdma_resolve_addr(id->id,
					 source ? address_of(addr, 0) : NULL,
					 address_of(addr, port), 50));
}

static int op_cm_resolve_route(struct end *id)
{
	return CHECKED(rdma_resolve_route(id->id, 50));
}

enum {
	STATE_IDLE,
	STATE_BOUND,
	STATE_LISTENING,
	STATE_ADDR_RESOLVED,
	STATE_ROUTE_RESOLVED,
};

static int op_cm_create_id(struct end **made, struct rdma_event_channel *file,
			   int ps, int state, const char *addr, int port)
{
	int ret = new_end(made, file, ps);

	if (!ret && (state == STATE_BOUND || state == STATE_LISTENING))
		ret = op_cm_bind(*made, addr, port);
	if (!ret && state == STATE_LISTENING)
		ret = op_cm_listen(*made, 2);
	if (!ret && state >= STATE_ADDR_RESOLVED)
		ret = op_cm_resolve_addr(*made, addr, port, SOURCE_UNSET) ?:
			      await_event(*made, EVENT(ADDR_RESOLVED));
	if (!ret && state == STATE_ROUTE_RESOLVED)
		ret = op_cm_resolve_route(*made) ?:
			      await_event(*made, EVENT(ROUTE_RESOLVED));
	return ret;
}

/* The library is not told of the QP, so that it leaves its state alone. */
static int op_cm_create_qp(struct end *id)
{
	struct ibv_qp_init_attr attr = { .cap = { 4, 4 },
					 .qp_type = id->id->qp_type };
	struct ibv_context *context;
	struct ibv_pd *pd;
	int ret = open_device(&context)			   ?:
			  MADE(&pd, ibv_alloc_pd(context)) ?:
							     MADE(&attr.send_cq,
								  ibv_create_cq(context, 8, NULL, NULL, 0));

	attr.recv_cq = attr.send_cq;
	return ret ?: MADE(&id->qp, ibv_create_qp(pd, &attr));
}

static int op_cm_destroy_qp(struct end *id)
{
	return id->qp ? -ibv_destroy_qp(id->qp) : -ENOENT;
}

/* Only iWARP looks the QP up, so elsewhere a number will do. */
static struct rdma_conn_param offer_of(struct end *end, int data, int depth,
				       int qpn)
{
	static const char zeroes[255];
	const struct ibv_context *verbs = end->id->verbs;

	if (!qpn && !end->qp && verbs &&
	    verbs->device->transport_type == IBV_TRANSPORT_IWARP)
		op_cm_create_qp(end);
	return (struct rdma_conn_param){ zeroes,
					 data,
					 depth,
					 depth,
					 .retry_count = 1,
					 .rnr_retry_count = 1,
					 .qp_num = qpn ?:
							   end->qp ?
							   end->qp->qp_num :
							   (uintptr_t)end &
								   0xffffff };
}

static int op_cm_connect(struct end *id, int data, int depth, int qpn)
{
	struct rdma_conn_param offer = offer_of(id, data, depth, qpn);

	return CHECKED(rdma_connect(id->id, &offer));
}

static int op_cm_accept(struct end *id, int data, int depth, int qpn)
{
	struct rdma_conn_param offer = offer_of(id, data, depth, qpn);

	return CHECKED(rdma_accept(id->id, &offer));
}

static int op_cm_establish(struct end *id)
{
	return CHECKED(rdma_establish(id->id));
}

static int op_cm_get_request(struct end **made, struct end *id)
{
	struct end *listener = id->listener ?: id;

	if (!READ_EVENTS_UNTIL(listener, listener->next_request))
		return -ETIMEDOUT;
	*made = listener->next_request;
	listener->next_request = (*made)->next_request;
	return 0;
}

enum {
	UNTIL_SENT,
	UNTIL_PENDING,
	UNTIL_RECEIVED,
	UNTIL_ACCEPTED,
	UNTIL_ESTABLISHED,
};

static int answer(struct end *client, int until)
{
	struct end *server;
	int ret;

	if (until == UNTIL_PENDING)
		(void)WAIT_UNTIL(has_event(client->listener), EVENT_WAIT_MS);
	if (until <= UNTIL_PENDING)
		return 0;
	ret = op_cm_get_request(&server, client);
	if (ret)
		return ret;
	server->peer = client;
	client->peer = server;
	if (until >= UNTIL_ACCEPTED)
		ret = op_cm_accept(server, 0, 1, 0);
	if (ret || until != UNTIL_ESTABLISHED)
		return ret;
	ret = await_event(client, EVENT(ESTABLISHED) | EVENT(CONNECT_RESPONSE));
	if (!ret && !(client->events & EVENT(ESTABLISHED)))
		ret = op_cm_establish(client);
	return ret || server->id->qp_type == IBV_QPT_UD ?
		       ret :
		       await_event(server, EVENT(ESTABLISHED));
}

enum {
	SIDE_CLIENT,
	SIDE_SERVER,
	SIDE_LISTENER,
};

/* Where that side does not exist yet, the listener stands in for it. */
static int op_cm_side(struct end **made, struct end *id, int side)
{
	if (!id->listener && id->peer)
		id = id->peer;
	*made = side == SIDE_LISTENER		       ? NULL :
		id->is_server == (side == SIDE_SERVER) ? id :
							 id->peer;
	*made = *made ?: id->listener ?: id;
	return 0;
}

static int op_cm_dial(struct end **made, struct end *id,
		      struct rdma_event_channel *file, int until, int side,
		      int data, int depth, int qpn)
{
	struct end *listener = id->listener ?: id, *client;
	const char *host = listener->host ?: ADDR_IPV4;
	int ret;

	if (!strcmp(host, ADDR_ANY4) || !strcmp(host, ADDR_ANY6))
		host = *host == ':' ? ADDR_IPV6 : ADDR_IPV4;
	ret = op_cm_create_id(&client, file, listener->id->ps,
			      STATE_ROUTE_RESOLVED, host, listener->port);
	client->listener = listener;
	listener->peer = listener->peer ?: client;
	ret = ret					      ?:
		      op_cm_connect(client, data, depth, qpn) ?:
		      answer(client, until);
	op_cm_side(made, client, side);
	return ret;
}

static int op_cm_pair(struct end **made, struct rdma_event_channel *file,
		      int ps, const char *addr, int until, int side)
{
	static _Atomic int port = 100;

	return op_cm_create_id(made, file, ps, STATE_LISTENING, addr, port++) ?:
		       op_cm_dial(made, *made, file, until, side, 0, 1, 0);
}

static int op_cm_reject(struct end *id, int data)
{
	static const char zeroes[255];

	return CHECKED(rdma_reject(id->id, zeroes, data));
}

#define EVENT_ESTABLISHED IBV_EVENT_COMM_EST
#define EVENT_PATH_MIGRATED IBV_EVENT_PATH_MIG
#define EVENT_FATAL IBV_EVENT_QP_FATAL

static int op_cm_notify(struct end *id, int event)
{
	return CHECKED(rdma_notify(id->id, event));
}

/* The library looks at the device, and has none for an ID that is not bound. */
static int op_cm_disconnect(struct end *id)
{
	return id->id->verbs ? CHECKED(rdma_disconnect(id->id)) : -EINVAL;
}

static int op_cm_wait(struct end *id)
{
	const unsigned long before = id->nr_events;

	return READ_EVENTS_UNTIL(id, id->nr_events != before) ? 0 : -ETIMEDOUT;
}

static int op_cm_migrate(struct end *id, struct rdma_event_channel *file)
{
	return CHECKED(rdma_migrate_id(id->id, file));
}

#define OPTION_TOS RDMA_OPTION_ID_TOS
#define OPTION_REUSEADDR RDMA_OPTION_ID_REUSEADDR
#define OPTION_AFONLY RDMA_OPTION_ID_AFONLY
#define OPTION_ACK_TIMEOUT RDMA_OPTION_ID_ACK_TIMEOUT

static int op_cm_set_option(struct end *id, int option, int value)
{
	const bool is_byte = option == OPTION_TOS ||
			     option == OPTION_ACK_TIMEOUT;

	return CHECKED(rdma_set_option(id->id, RDMA_OPTION_ID, option, &value,
				       is_byte ? 1 : sizeof(value)));
}

#define GROUP_IPV4 "239.0.0.1"
#define GROUP_OTHER_IPV4 "239.0.0.2"
#define GROUP_IPV6 "ff0e::1"

#define MEMBER_FULL RDMA_MC_JOIN_FLAG_FULLMEMBER
#define MEMBER_SEND_ONLY RDMA_MC_JOIN_FLAG_SENDONLY_FULLMEMBER

struct membership {
	struct end *end;
	struct sockaddr *group;
};

static int op_cm_join(struct membership **made, struct end *id,
		      const char *group, int member)
{
	struct rdma_cm_join_mc_attr_ex attr = {
		RDMA_CM_JOIN_MC_ATTR_ADDRESS | RDMA_CM_JOIN_MC_ATTR_JOIN_FLAGS,
		member, address_of(group, 0)
	};

	*made = malloc(sizeof(**made));
	**made = (struct membership){ id, attr.addr };
	if (!id->host && !id->is_server && !id->events)
		op_cm_bind(id, ADDR_IPV4, 0);
	return CHECKED(rdma_join_multicast_ex(id->id, &attr, id));
}

static int op_cm_leave(struct membership *mcast)
{
	return CHECKED(rdma_leave_multicast(mcast->end->id, mcast->group));
}

static void set_neighbour(int netlink, const char *host, unsigned char mac)
{
	const struct sockaddr *address = address_of(host, 0);
	struct {
		struct nlmsghdr header;
		struct ndmsg neighbour;
		struct rtattr mac_header;
		unsigned char mac[8];
		struct rtattr ip_header;
		struct in6_addr ip;
	} request = {
		{ sizeof(request), RTM_NEWNEIGH,
		  NLM_F_REQUEST | NLM_F_CREATE | NLM_F_REPLACE },
		{ .ndm_family = address->sa_family,
		  .ndm_ifindex = (int)if_nametoindex("repro0"),
		  .ndm_state = NUD_REACHABLE },
		{ RTA_LENGTH(6), NDA_LLADDR },
		{ 2, 0, 0, 0, 1, mac },
		{ RTA_LENGTH(sizeof(request.ip)), NDA_DST },
	};

	if (address->sa_family == AF_INET6)
		request.ip = ((const struct sockaddr_in6 *)address)->sin6_addr;
	else
		request.ip.s6_addr32[0] =
			((const struct sockaddr_in *)address)->sin_addr.s_addr;
	send(netlink, &request, sizeof(request), 0);
}

static int op_move_neighbours(int times)
{
	const int netlink = socket(AF_NETLINK, SOCK_RAW, NETLINK_ROUTE);
	static _Atomic unsigned char mac;

	while (times--) {
		set_neighbour(netlink, ADDR_IPV4, ++mac);
		set_neighbour(netlink, ADDR_IPV6, mac);
		set_neighbour(netlink, ADDR_NEIGHBOUR4, mac);
		set_neighbour(netlink, ADDR_NEIGHBOUR6, mac);
	}
	return CHECKED(close(netlink));
}

static int op_cm_destroy_id(struct end *id)
{
	return CHECKED(rdma_destroy_id(id->id));
}
