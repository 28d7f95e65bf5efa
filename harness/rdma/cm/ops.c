// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * The connection manager's operations. An ID that is made with a file belongs to
 * user space, and one without to a kernel consumer. Most operations take either.
 */
#include "rdma/cm/ops.h"

#include "rdma/names.h"

#define DEFINE_CM_OP(id, ...) \
	DEFINE_OP(id, .subsystems = "cm", .run = run_##id, __VA_ARGS__)

static const struct object_type id_type = {
	.prefix = "id",
	.help = "an rdma_cm ID, of the kernel or of user space",
};
static const struct object_type file_type = {
	.prefix = "cmfile",
	.help = "an open rdma_cm device",
};
static const struct object_type membership_type = {
	.prefix = "mcast",
	.help = "an rdma_cm ID's membership of a multicast group",
};

NAMES(spaces, "tcp", "udp", "ipoib", "ib", "ib_ud");
NAMES(hosts, "ipv4", "ipv6", "any4", "any6", "local4", "local6", "neighbour4",
      "neighbour6", "link_local", "loopback4", "loopback6", "mapped",
      "unroutable", "gid", "any_gid");
NAMES(listening_hosts, "ipv4", "ipv6", "any4", "any6");
NAMES(states, "idle", "bound", "listening", "addr_resolved", "route_resolved");
NAMES(progresses, "established", "sent", "pending", "received", "accepted");
NAMES(sides, "client", "server", "listener");
NAMES(on_requests, "defer", "accept", "reject", "refuse");
NAMES(pair_on_requests, "defer", "accept");
NAMES(on_ends, "keep", "destroy");
NAMES(sources, "unset", "same");
NAMES(options, "tos", "reuseaddr", "afonly", "ack_timeout", "min_rnr_timer",
      "path");
NAMES(queries, "route", "addr", "path", "gid", "service");
NAMES(qp_states, "reset", "init", "rtr", "rts");
NAMES(notices, "established", "path_migrated", "fatal");
NAMES(patiences, "briefly", "long");
NAMES(groups, "ipv4", "other_ipv4", "ipv6");
NAMES(memberships, "full", "send_only");
NAMES(modes, "nonblocking", "blocking");
NAMES(flaws, "short_response", "short_write", "zeroes", "ones");

#define ID_ARG OBJECT_ARG(id, id_type)
#define FILE_ARG OBJECT_ARG(file, file_type)
#define OWNER_ARG OPTIONAL_ARG(file, file_type)
/* With port 0, rdma_cm chooses. Only IPv6 and AF_IB have flow information. */
#define ADDRESS_ARGS                                                      \
	CHOICE_ARG(addr, hosts, HOST_IPV4), NUMBER_ARG(port, 0, 1, 3, 1), \
		NUMBER_ARG(flow, 0, 1, 0xfffff, 0)
#define ON_END_ARG CHOICE_ARG(on_end, on_ends, 0)
#define UNTIL_ARG CHOICE_ARG(until, progresses, UNTIL_ESTABLISHED)
#define SIDE_ARG CHOICE_ARG(side, sides, SIDE_CLIENT)
#define DATA_ARG NUMBER_ARG(data, 0, 8, 255, 0)
/* User space may name any QP by its number. With 0, it uses the ID's own. */
#define OFFER_ARGS \
	DATA_ARG, NUMBER_ARG(depth, 0, 2, 255, 1), NUMBER_ARG(qpn, 0, 2, 4, 0)

#define CALL_FAULTS "kmalloc copy_from_user"
#define QUERY_FAULTS "kmalloc copy_from_user copy_to_user"
#define WIRE_FAULTS \
	"kmalloc packet_loss packet_delay packet_duplicate tcp_reset tcp_short_write"

DEFINE_CM_OP(cm_create_id,
	     .help = "rdma_create_id(), and the calls that lead to the state",
	     .group = "cm", .makes = &id_type,
	     .args = { OWNER_ARG, CHOICE_ARG(ps, spaces, SPACE_TCP),
		       CHOICE_ARG(state, states, STATE_IDLE), ADDRESS_ARGS,
		       RARE_ARG(on_request, on_requests, 0), ON_END_ARG },
	     .faults = QUERY_FAULTS);

DEFINE_CM_OP(cm_pair, .help = "make a listener, and connect a client to it",
	     .group = "cm_connect", .makes = &id_type,
	     .args = { OWNER_ARG, RARE_ARG(ps, spaces, 0),
		       CHOICE_ARG(addr, listening_hosts, HOST_IPV4), UNTIL_ARG,
		       SIDE_ARG,
		       CHOICE_ARG(on_request, pair_on_requests,
				  ON_REQUEST_DEFER),
		       ON_END_ARG },
	     .faults = WIRE_FAULTS);

DEFINE_CM_OP(cm_dial,
	     .help = "connect a new client to the ID, or to its listener",
	     .group = "cm_connect", .weight = 3, .makes = &id_type,
	     .args = { ID_ARG, OWNER_ARG, UNTIL_ARG, SIDE_ARG, OFFER_ARGS },
	     .faults = WIRE_FAULTS);

DEFINE_CM_OP(cm_side, .help = "name another ID of the same connection",
	     .group = "cm_connect", .weight = 4, .makes = &id_type,
	     .args = { ID_ARG, SIDE_ARG });

DEFINE_CM_OP(cm_bind, .help = "rdma_bind_addr()", .group = "cm", .weight = 5,
	     .args = { ID_ARG, ADDRESS_ARGS }, .faults = CALL_FAULTS);

DEFINE_CM_OP(cm_listen, .help = "rdma_listen()", .group = "cm", .weight = 5,
	     .args = { ID_ARG, NUMBER_ARG(backlog, 1, 2, 8, 2) },
	     .faults = CALL_FAULTS);

DEFINE_CM_OP(cm_resolve_addr, .help = "rdma_resolve_addr()", .group = "cm",
	     .weight = 7,
	     .args = { ID_ARG, ADDRESS_ARGS, CHOICE_ARG(source, sources, 0) },
	     .faults = CALL_FAULTS);

DEFINE_CM_OP(cm_resolve_route, .help = "rdma_resolve_route()", .group = "cm",
	     .weight = 4, .args = { ID_ARG }, .faults = CALL_FAULTS);

DEFINE_CM_OP(cm_set_option, .help = "set an option of the ID", .group = "cm",
	     .weight = 3,
	     .args = { ID_ARG, CHOICE_ARG(option, options, OPTION_TOS),
		       NUMBER_ARG(value, 0, 1, 255, 1) },
	     .faults = CALL_FAULTS);

DEFINE_CM_OP(cm_create_qp, .help = "give the ID a QP", .group = "cm_connect",
	     .weight = 2, .args = { ID_ARG }, .faults = QUERY_FAULTS);

DEFINE_CM_OP(cm_destroy_qp, .help = "destroy the ID's QP, even a connected one",
	     .group = "cm_connect", .weight = 3, .args = { ID_ARG });

DEFINE_CM_OP(cm_init_qp_attr, .help = "rdma_init_qp_attr()",
	     .group = "cm_connect", .weight = 2,
	     .args = { ID_ARG, CHOICE_ARG(state, qp_states, 1) },
	     .faults = QUERY_FAULTS);

DEFINE_CM_OP(cm_connect,
	     .help = "rdma_connect(), with a new QP if it needs one",
	     .group = "cm_connect", .weight = 4, .args = { ID_ARG, OFFER_ARGS },
	     .faults = WIRE_FAULTS);

DEFINE_CM_OP(cm_get_request,
	     .help = "wait for the next request to the ID, or to its listener",
	     .group = "cm_connect", .weight = 2, .makes = &id_type,
	     .args = { ID_ARG }, .faults = QUERY_FAULTS);

DEFINE_CM_OP(cm_accept, .help = "rdma_accept(), with a new QP if it needs one",
	     .group = "cm_connect", .weight = 4, .args = { ID_ARG, OFFER_ARGS },
	     .faults = WIRE_FAULTS);

DEFINE_CM_OP(cm_reject, .help = "rdma_reject()", .group = "cm_connect",
	     .weight = 3, .args = { ID_ARG, DATA_ARG }, .faults = WIRE_FAULTS);

DEFINE_CM_OP(cm_notify, .help = "rdma_notify()", .group = "cm_connect",
	     .weight = 2, .args = { ID_ARG, CHOICE_ARG(event, notices, 0) },
	     .faults = CALL_FAULTS);

DEFINE_CM_OP(cm_disconnect, .help = "rdma_disconnect()", .group = "cm_connect",
	     .weight = 6, .args = { ID_ARG }, .faults = WIRE_FAULTS);

DEFINE_CM_OP(
	cm_wait,
	.help = "wait for the ID's next event; a long wait outlasts retries",
	.group = "cm", .weight = 3,
	.args = { ID_ARG, CHOICE_ARG(time, patiences, 0) },
	.faults = WIRE_FAULTS);

DEFINE_CM_OP(cm_join,
	     .help = "rdma_join_multicast(), after binding an ID that is idle",
	     .group = "cm_multicast", .weight = 8, .makes = &membership_type,
	     .args = { ID_ARG, CHOICE_ARG(group, groups, GROUP_IPV4),
		       CHOICE_ARG(member, memberships, 0) },
	     .faults = QUERY_FAULTS);

DEFINE_CM_OP(cm_leave, .help = "rdma_leave_multicast()",
	     .group = "cm_multicast", .destroys = true,
	     .args = { OBJECT_ARG(mcast, membership_type) },
	     .faults = QUERY_FAULTS);

DEFINE_CM_OP(cm_destroy_id,
	     .help = "rdma_destroy_id(); the kernel destroys its QP first",
	     .group = "cm", .weight = 14, .destroys = true, .args = { ID_ARG },
	     .faults = WIRE_FAULTS);

DEFINE_CM_OP(move_neighbours,
	     .help = "the neighbours on the link get new hardware addresses",
	     .group = "neighbour", .weight = 8,
	     .args = { NUMBER_ARG(times, 1, 2, 4, 1) });

DEFINE_CM_OP(cm_send, .help = "send over a kernel ID's connection",
	     .group = "cm_connect", .weight = 3,
	     .args = { ID_ARG, NUMBER_ARG(count, 1, 2, 8, 1) },
	     .faults = WIRE_FAULTS);

DEFINE_CM_OP(cm_open, .help = "open the rdma_cm device", .group = "cm_file",
	     .weight = 2, .makes = &file_type,
	     .args = { RARE_ARG(mode, modes, 0) },
	     .faults = "kmalloc get_unused_fd");

DEFINE_CM_OP(cm_close, .help = "close it, which destroys the IDs left in it",
	     .group = "cm_file", .weight = 5, .destroys = true,
	     .args = { FILE_ARG });

DEFINE_CM_OP(cm_get_event, .help = "the GET_EVENT command", .group = "cm_file",
	     .weight = 2, .args = { FILE_ARG }, .faults = QUERY_FAULTS);

DEFINE_CM_OP(cm_write_event,
	     .help = "the WRITE_CM_EVENT command, which older trees refuse",
	     .group = "cm_file", .weight = 1, .args = { ID_ARG },
	     .faults = CALL_FAULTS);

DEFINE_CM_OP(cm_establish,
	     .help = "the ACCEPT command with which a client answers a reply",
	     .group = "cm_connect", .weight = 1, .args = { ID_ARG },
	     .faults = WIRE_FAULTS);

DEFINE_CM_OP(cm_query, .help = "the QUERY_ROUTE and QUERY commands",
	     .group = "cm_file", .weight = 4,
	     .args = { ID_ARG, CHOICE_ARG(what, queries, QUERY_ROUTE) },
	     .faults = QUERY_FAULTS);

DEFINE_CM_OP(cm_migrate, .help = "the MIGRATE_ID command", .group = "cm_file",
	     .weight = 3, .args = { ID_ARG, FILE_ARG }, .faults = QUERY_FAULTS);

DEFINE_CM_OP(cm_guess_id, .help = "make up an ID, perhaps before it exists",
	     .group = "cm_file", .weight = 1, .makes = &id_type,
	     .args = { FILE_ARG, NUMBER_ARG(number, 0, 3, 255, 0) });

DEFINE_CM_OP(cm_bad_command, .help = "write a command that is not well formed",
	     .group = "cm_file", .weight = 1,
	     .args = { FILE_ARG, NUMBER_ARG(command, 0, 25, 255, 0),
		       CHOICE_ARG(flaw, flaws, FLAW_SHORT_RESPONSE) });
