// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* What a process does with RDS sockets. It takes no locks. */
#include "rdma/rds/ops.h"

#include "rdma/names.h"

#define DEFINE_RDS_OP(id, ...)                                                 \
	DEFINE_OP(id, .subsystems = "rds cm", .group = "rds", .run = run_##id, \
		  __VA_ARGS__)

static const struct object_type socket_type = {
	.prefix = "sock",
	.help = "a bound RDS socket",
};
static const struct object_type region_type = {
	.prefix = "rmr",
	.help = "memory that an RDS socket has registered",
};

NAMES(hosts, "ipv4", "local4", "ipv6", "local6", "loopback4");
NAMES(options, "recverr", "cong_monitor", "timestamp", "latency", "tos",
      "sndbuf", "rcvbuf");
NAMES(extras, "none", "dest", "read", "write", "fetch_add", "compare_swap");
NAMES(send_modes, "nonblocking", "blocking");
NAMES(receive_modes, "blocking", "nonblocking", "peek", "poll");
NAMES(doors, "message", "option");
NAMES(patiences, "briefly", "long");

#define SOCKET_ARG OBJECT_ARG(sock, socket_type)
#define TO_ARG OPTIONAL_ARG(to, socket_type)
/* These are the RDS_RDMA_* bits. */
#define FLAGS_ARG NUMBER_ARG(flags, 0, 127, 127, 0)
#define CALL_FAULTS "kmalloc copy_from_user copy_to_user pin_pages"
#define WIRE_FAULTS "kmalloc packet_loss packet_delay packet_duplicate"

DEFINE_RDS_OP(rds_open, .help = "socket() and bind(), to a port of its own",
	      .weight = 4, .makes = &socket_type,
	      .args = { CHOICE_ARG(addr, hosts, 0) }, .faults = "kmalloc");

DEFINE_RDS_OP(rds_set, .help = "set an option; a buffer gets value pages",
	      .weight = 5,
	      .args = { SOCKET_ARG, CHOICE_ARG(option, options, 0),
			NUMBER_ARG(value, 0, 1, 2, 1) },
	      .faults = "copy_from_user");

DEFINE_RDS_OP(rds_send,
	      .help = "sendmsg(), to the region's socket, or to, or itself",
	      .weight = 30,
	      .args = { SOCKET_ARG, TO_ARG, OPTIONAL_ARG(region, region_type),
			NUMBER_ARG(bytes, 0, 64, RDS_MAX_BYTES, 8),
			NUMBER_ARG(count, 1, 2, 40, 1),
			CHOICE_ARG(extra, extras, EXTRA_NONE), FLAGS_ARG,
			RARE_ARG(mode, send_modes, 0) },
	      .faults = CALL_FAULTS " " WIRE_FAULTS);

DEFINE_RDS_OP(rds_ping, .help = "send to port 0, and wait for the answer",
	      .weight = 8, .args = { SOCKET_ARG, TO_ARG },
	      .faults = WIRE_FAULTS);

DEFINE_RDS_OP(rds_recv, .help = "recvmsg() or poll(); a wait lasts a second",
	      .weight = 12,
	      .args = { SOCKET_ARG, CHOICE_ARG(mode, receive_modes, 0),
			NUMBER_ARG(bytes, 0, RDS_MAX_BYTES, RDS_MAX_BYTES,
				   RDS_MAX_BYTES),
			NUMBER_ARG(control, 0, 256, 256, 256) },
	      .faults = "copy_to_user");

DEFINE_RDS_OP(rds_cancel, .help = "the RDS_CANCEL_SENT_TO option", .weight = 5,
	      .args = { SOCKET_ARG, TO_ARG });

DEFINE_RDS_OP(
	rds_get_mr,
	.help = "register memory by a message; the IB transport refuses the option",
	.weight = 6, .makes = &region_type,
	.args = { SOCKET_ARG, TO_ARG, NUMBER_ARG(pages, 1, 4, 8, 1), FLAGS_ARG,
		  RARE_ARG(by, doors, 0) },
	.faults = CALL_FAULTS);

DEFINE_RDS_OP(rds_free_mr, .help = "the RDS_FREE_MR option", .weight = 6,
	      .destroys = true,
	      .args = { OBJECT_ARG(region, region_type), FLAGS_ARG });

DEFINE_RDS_OP(rds_flush_mrs, .help = "RDS_FREE_MR with no cookie", .weight = 2,
	      .args = { SOCKET_ARG });

DEFINE_RDS_OP(rds_info, .help = "read the nth of the RDS_INFO options",
	      .weight = 3,
	      .args = { SOCKET_ARG, NUMBER_ARG(nth, 0, 17, 17, 0) },
	      .faults = "kmalloc pin_pages");

DEFINE_RDS_OP(rds_drop,
	      .help = "the connection that the socket last used breaks",
	      .weight = 8, .args = { SOCKET_ARG }, .faults = WIRE_FAULTS);

DEFINE_RDS_OP(rds_wait, .help = "sleep; a long wait outlasts a reconnect",
	      .weight = 5,
	      .args = { SOCKET_ARG, CHOICE_ARG(time, patiences, 0) },
	      .faults = WIRE_FAULTS);

DEFINE_RDS_OP(rds_close, .help = "close()", .weight = 8, .destroys = true,
	      .args = { SOCKET_ARG });

DEFINE_RDS_OP(rds_tune, .help = "set the sysctls that new connections read",
	      .weight = 1, .args = { NUMBER_ARG(flow_control, 0, 1, 1, 1) });
