// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * The operations that kernel consumers and user space have in common. Some take
 * several steps, so that a deep state is one line of a program. Those stop at the
 * first step that fails, and their ID exists all the same.
 */
#include "kernel/linux/net/neighbour.h"
#include "rdma/cm/linux/end.h"

#define DEFAULT_BACKLOG 2
/* cm_pair's listeners get ports that no argument can name. */
#define FIRST_PRIVATE_PORT 100

static const struct cm_offer default_offer = { .depth = 1 };

static struct cm_end *new_end(const struct op_call *call, unsigned int file_arg,
			      enum cm_space space)
{
	const bool has_file = op_has(call, file_arg);
	struct cm_end *end = cm_end_new(has_file ? &cm_user_caller :
						   &cm_kernel_caller);

	end->space = space;
	if (has_file)
		end->file = op_handle(call, file_arg);
	return end;
}

static struct cm_offer offer_args(const struct op_call *call,
				  unsigned int first)
{
	return (struct cm_offer){ .data_length = op_number(call, first),
				  .depth = op_number(call, first + 1),
				  .qp_number = op_number(call, first + 2) };
}

static union cm_address address_args(const struct op_call *call,
				     unsigned int first)
{
	return cm_address(op_number(call, first), op_number(call, first + 1),
			  op_number(call, first + 2));
}

static int bind_to(struct cm_end *end, enum cm_host host, unsigned int port,
		   unsigned int flow)
{
	union cm_address address = cm_address(host, port, flow);
	const int ret = end->caller->bind(end, &address);

	if (!ret) {
		end->is_bound = true;
		end->host = host;
		end->port = port;
	}
	return ret;
}

static int bind_to_args(struct cm_end *end, const struct op_call *call,
			unsigned int first)
{
	return bind_to(end, op_number(call, first), op_number(call, first + 1),
		       op_number(call, first + 2));
}

static int resolve_addr(struct cm_end *end, union cm_address address)
{
	return end->caller->resolve_addr(end, NULL, &address) ?:
		       cm_await(end, CM_EVENT(ADDR_RESOLVED));
}

static int resolve_route(struct cm_end *end, union cm_address address)
{
	return resolve_addr(end, address)	       ?:
		       end->caller->resolve_route(end) ?:
		       cm_await(end, CM_EVENT(ROUTE_RESOLVED));
}

enum {
	CREATE_FILE,
	CREATE_SPACE,
	CREATE_STATE,
	CREATE_ADDRESS,
	CREATE_ON_REQUEST = CREATE_ADDRESS + 3,
	CREATE_ON_END,
};

static int reach_state(struct cm_end *end, const struct op_call *call)
{
	switch (op_number(call, CREATE_STATE)) {
	case STATE_BOUND:
		return bind_to_args(end, call, CREATE_ADDRESS);
	case STATE_LISTENING:
		return bind_to_args(end, call, CREATE_ADDRESS) ?:
			       end->caller->listen(end, DEFAULT_BACKLOG);
	case STATE_ADDR_RESOLVED:
		return resolve_addr(end, address_args(call, CREATE_ADDRESS));
	case STATE_ROUTE_RESOLVED:
		return resolve_route(end, address_args(call, CREATE_ADDRESS));
	default:
		return 0;
	}
}

int run_cm_create_id(struct op_call *call)
{
	struct cm_end *end = new_end(call, CREATE_FILE,
				     op_number(call, CREATE_SPACE));
	int ret;

	end->on_request = op_number(call, CREATE_ON_REQUEST);
	end->destroy_on_end = op_number(call, CREATE_ON_END);
	ret = end->caller->create(end);
	if (ret)
		return ret;
	op_make_handle(call, (long)end);
	return reach_state(end, call);
}

/* A wildcard is reached through the netdev's own address of that family. */
static union cm_address address_for_clients(const struct cm_end *listener)
{
	enum cm_host host = listener->host;

	if (host == HOST_ANY4)
		host = HOST_IPV4;
	else if (host == HOST_ANY6)
		host = HOST_IPV6;
	return cm_address(host, listener->port, 0);
}

static int await_establishment(struct cm_end *client, struct cm_end *server)
{
	int ret = cm_await(client,
			   CM_EVENT(ESTABLISHED) | CM_EVENT(CONNECT_RESPONSE));

	if (!ret && !(client->events & CM_EVENT(ESTABLISHED)))
		ret = cm_user_establish(client);
	/* A datagram service keeps no connection, and so hears no more. */
	if (ret || cm_qp_type(server) == IB_QPT_UD)
		return ret;
	return cm_await(server, CM_EVENT(ESTABLISHED));
}

static int dial(struct cm_end *client, struct cm_end *listener,
		enum cm_progress until, const struct cm_offer *offer)
{
	struct cm_end *server;
	int ret;

	client->listener = listener;
	client->destroy_on_end = listener->destroy_on_end;
	ret = client->caller->create(client)				   ?:
		      resolve_route(client, address_for_clients(listener)) ?:
		      client->caller->connect(client, offer);
	if (ret || until == UNTIL_SENT)
		return ret;
	if (until == UNTIL_PENDING) {
		if (!(listener->events & CM_EVENT(CONNECT_REQUEST)))
			listener->caller->wait(listener, CM_SHORT_WAIT, false);
		return 0;
	}

	server = cm_take_request(listener);
	if (!server)
		return -ETIMEDOUT;
	server->peer = client;
	client->peer = server;
	if (until == UNTIL_RECEIVED)
		return 0;
	/* The listener's handler may have answered already. */
	ret = server->caller->accept(server, &default_offer);
	if (ret && ret != OP_SKIPPED)
		return ret;
	return until == UNTIL_ACCEPTED ? 0 :
					 await_establishment(client, server);
}

static struct cm_end *listener_of(struct cm_end *end)
{
	return end->listener ?: end;
}

/* Where that side does not exist yet, the listener stands in for it. */
static void make_side(struct op_call *call, struct cm_end *end,
		      enum cm_side side)
{
	struct cm_end *found = NULL;

	if (side != SIDE_LISTENER)
		found = end->is_server == (side == SIDE_SERVER) ? end :
								  end->peer;
	op_make_handle(call, (long)(found ?: listener_of(end)));
}

enum {
	PAIR_FILE,
	PAIR_SPACE,
	PAIR_HOST,
	PAIR_UNTIL,
	PAIR_SIDE,
	PAIR_ON_REQUEST,
	PAIR_ON_END,
};

int run_cm_pair(struct op_call *call)
{
	const enum cm_space space = op_number(call, PAIR_SPACE);
	struct cm_end *listener = new_end(call, PAIR_FILE, space);
	struct cm_end *client = new_end(call, PAIR_FILE, space);
	int ret;

	listener->on_request = op_number(call, PAIR_ON_REQUEST);
	listener->destroy_on_end = op_number(call, PAIR_ON_END);
	listener->peer = client;
	ret = listener->caller->create(listener) ?:
		      bind_to(listener, op_number(call, PAIR_HOST), FIRST_PRIVATE_PORT + listener->serial, 0) ?:
		      listener->caller->listen(listener, DEFAULT_BACKLOG);
	if (ret)
		return ret;
	ret = dial(client, listener, op_number(call, PAIR_UNTIL),
		   &default_offer);
	make_side(call, client, op_number(call, PAIR_SIDE));
	return ret;
}

enum {
	DIAL_ID,
	DIAL_FILE,
	DIAL_UNTIL,
	DIAL_SIDE,
	DIAL_OFFER,
};

int run_cm_dial(struct op_call *call)
{
	struct cm_end *listener = listener_of(cm_end_arg(call, DIAL_ID));
	struct cm_end *client = new_end(call, DIAL_FILE, listener->space);
	const struct cm_offer offer = offer_args(call, DIAL_OFFER);
	const int ret = dial(client, listener, op_number(call, DIAL_UNTIL),
			     &offer);

	make_side(call, client, op_number(call, DIAL_SIDE));
	return ret;
}

int run_cm_side(struct op_call *call)
{
	struct cm_end *end = cm_end_arg(call, 0);

	/* A listener goes by the client that cm_pair made for it. */
	if (!end->listener && end->peer)
		end = end->peer;
	make_side(call, end, op_number(call, 1));
	return 0;
}

int run_cm_get_request(struct op_call *call)
{
	struct cm_end *server =
		cm_take_request(listener_of(cm_end_arg(call, 0)));

	if (!server)
		return -ETIMEDOUT;
	op_make_handle(call, (long)server);
	return 0;
}

int run_cm_wait(struct op_call *call)
{
	struct cm_end *end = cm_end_arg(call, 0);
	const u64 deadline = sim_now() + (op_number(call, 1) ? CM_LONG_WAIT :
							       CM_SHORT_WAIT);
	const unsigned int before = end->nr_events;

	while (end->nr_events == before)
		if (sim_now() >= deadline ||
		    !end->caller->wait(end, deadline - sim_now(), true))
			return -ETIMEDOUT;
	return 0;
}

int run_cm_bind(struct op_call *call)
{
	return bind_to_args(cm_end_arg(call, 0), call, 1);
}

int run_cm_listen(struct op_call *call)
{
	struct cm_end *end = cm_end_arg(call, 0);

	return end->caller->listen(end, op_number(call, 1));
}

int run_cm_resolve_addr(struct op_call *call)
{
	struct cm_end *end = cm_end_arg(call, 0);
	union cm_address destination = address_args(call, 1);
	union cm_address source = cm_address(op_number(call, 1), 0, 0);

	return end->caller->resolve_addr(
		end, op_number(call, 4) ? &source : NULL, &destination);
}

int run_cm_resolve_route(struct op_call *call)
{
	struct cm_end *end = cm_end_arg(call, 0);

	return end->caller->resolve_route(end);
}

int run_cm_set_option(struct op_call *call)
{
	struct cm_end *end = cm_end_arg(call, 0);

	return end->caller->set_option(end, op_number(call, 1),
				       op_number(call, 2));
}

int run_cm_create_qp(struct op_call *call)
{
	struct cm_end *end = cm_end_arg(call, 0);

	return end->caller->create_qp(end);
}

int run_cm_destroy_qp(struct op_call *call)
{
	struct cm_end *end = cm_end_arg(call, 0);

	return end->caller->destroy_qp(end);
}

int run_cm_init_qp_attr(struct op_call *call)
{
	struct cm_end *end = cm_end_arg(call, 0);

	return end->caller->init_qp_attr(end, op_number(call, 1));
}

int run_cm_connect(struct op_call *call)
{
	struct cm_end *end = cm_end_arg(call, 0);
	const struct cm_offer offer = offer_args(call, 1);

	return end->caller->connect(end, &offer);
}

int run_cm_accept(struct op_call *call)
{
	struct cm_end *end = cm_end_arg(call, 0);
	const struct cm_offer offer = offer_args(call, 1);

	return end->caller->accept(end, &offer);
}

int run_cm_reject(struct op_call *call)
{
	struct cm_end *end = cm_end_arg(call, 0);

	return end->caller->reject(end, op_number(call, 1));
}

int run_cm_notify(struct op_call *call)
{
	static const enum ib_event_type events[] = { IB_EVENT_COMM_EST,
						     IB_EVENT_PATH_MIG,
						     IB_EVENT_QP_FATAL };
	struct cm_end *end = cm_end_arg(call, 0);

	return end->caller->notify(end, events[op_number(call, 1)]);
}

int run_cm_disconnect(struct op_call *call)
{
	struct cm_end *end = cm_end_arg(call, 0);

	return end->caller->disconnect(end);
}

int run_cm_join(struct op_call *call)
{
	struct cm_membership *membership = sim_scratch(sizeof(*membership));
	struct cm_end *end = cm_end_arg(call, 0);
	int ret;

	membership->end = end;
	membership->group = cm_group_address(op_number(call, 1));
	membership->send_only = op_number(call, 2);
	if (!end->is_bound && !end->events)
		bind_to(end, HOST_IPV4, 0, 0);
	ret = end->caller->join(membership);
	if (!ret)
		op_make_handle(call, (long)membership);
	return ret;
}

int run_cm_leave(struct op_call *call)
{
	struct cm_membership *membership = (void *)op_handle(call, 0);

	return membership->end->caller->leave(membership);
}

int run_cm_destroy_id(struct op_call *call)
{
	struct cm_end *end = cm_end_arg(call, 0);

	return end->caller->destroy(end);
}

int run_move_neighbours(struct op_call *call)
{
	for (int left = op_number(call, 0); left; left--)
		linux_neighbours_move();
	return 0;
}
