/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The arguments of the connection manager's operations, and the functions that
 * carry them out. Those functions are in linux/, and are NULL in a build without
 * the subsystem. Each enum follows the order of its names in ops.c.
 */
#ifndef CQFUZZ_RDMA_CM_OPS_H
#define CQFUZZ_RDMA_CM_OPS_H

#include "run/op.h"

/* A port space, with the QP type that goes with it. */
enum cm_space {
	SPACE_TCP,
	SPACE_UDP,
	SPACE_IPOIB,
	SPACE_IB,
	SPACE_IB_UD,
};

enum cm_host {
	/* These addresses of eth0 are reached over the wire. */
	HOST_IPV4,
	HOST_IPV6,
	HOST_ANY4,
	HOST_ANY6,
	/* These are eth0's too, and packets to them never leave the host. */
	HOST_LOCAL4,
	HOST_LOCAL6,
	/* Another machine on the link, which never answers. */
	HOST_NEIGHBOUR4,
	HOST_NEIGHBOUR6,
	HOST_LINK_LOCAL,
	HOST_LOOPBACK4,
	HOST_LOOPBACK6,
	HOST_MAPPED,
	HOST_UNROUTABLE,
	/* AF_IB. */
	HOST_GID,
	HOST_ANY_GID,
};

/* How far cm_create_id takes its ID. */
enum cm_state {
	STATE_IDLE,
	STATE_BOUND,
	STATE_LISTENING,
	STATE_ADDR_RESOLVED,
	STATE_ROUTE_RESOLVED,
};

/* How far cm_pair and cm_dial take their connection. */
enum cm_progress {
	UNTIL_ESTABLISHED,
	/* The client has called rdma_connect(). */
	UNTIL_SENT,
	/* The listener has the request, and user space has not read it. */
	UNTIL_PENDING,
	UNTIL_RECEIVED,
	UNTIL_ACCEPTED,
};

enum cm_side {
	SIDE_CLIENT,
	SIDE_SERVER,
	SIDE_LISTENER,
};

/* What a kernel listener's handler does with a request. */
enum cm_on_request {
	ON_REQUEST_DEFER,
	ON_REQUEST_ACCEPT,
	ON_REQUEST_REJECT,
	/* It returns an error, and so has rdma_cm destroy the new ID. */
	ON_REQUEST_REFUSE,
};

enum cm_option {
	OPTION_TOS,
	OPTION_REUSEADDR,
	OPTION_AFONLY,
	OPTION_ACK_TIMEOUT,
	/* Only the kernel has this one, and only user space the next. */
	OPTION_MIN_RNR_TIMER,
	OPTION_PATH,
};

enum cm_query {
	QUERY_ROUTE,
	QUERY_ADDR,
	QUERY_PATH,
	QUERY_GID,
	QUERY_SERVICE,
};

enum cm_group {
	GROUP_IPV4,
	GROUP_OTHER_IPV4,
	GROUP_IPV6,
};

enum cm_flaw {
	FLAW_SHORT_RESPONSE,
	FLAW_SHORT_WRITE,
	FLAW_ZEROES,
	FLAW_ONES,
};

#define CM_RUN(name) int run_##name(struct op_call *call) __attribute__((weak))

CM_RUN(cm_create_id);
CM_RUN(cm_pair);
CM_RUN(cm_dial);
CM_RUN(cm_side);
CM_RUN(cm_bind);
CM_RUN(cm_listen);
CM_RUN(cm_resolve_addr);
CM_RUN(cm_resolve_route);
CM_RUN(cm_set_option);
CM_RUN(cm_create_qp);
CM_RUN(cm_destroy_qp);
CM_RUN(cm_init_qp_attr);
CM_RUN(cm_connect);
CM_RUN(cm_get_request);
CM_RUN(cm_accept);
CM_RUN(cm_reject);
CM_RUN(cm_notify);
CM_RUN(cm_disconnect);
CM_RUN(cm_wait);
CM_RUN(cm_join);
CM_RUN(cm_leave);
CM_RUN(cm_destroy_id);
CM_RUN(move_neighbours);

CM_RUN(cm_send);

CM_RUN(cm_open);
CM_RUN(cm_close);
CM_RUN(cm_get_event);
CM_RUN(cm_write_event);
CM_RUN(cm_establish);
CM_RUN(cm_query);
CM_RUN(cm_migrate);
CM_RUN(cm_guess_id);
CM_RUN(cm_bad_command);

#endif
