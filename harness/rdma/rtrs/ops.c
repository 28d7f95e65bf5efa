// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* What rtrs's users do, as rnbd does, and what an administrator does through sysfs. */
#include "rdma/rtrs/ops.h"

#include "rdma/names.h"

#define DEFINE_RTRS_OP(id, ...)                                 \
	DEFINE_OP(id, .subsystems = "rtrs cm", .group = "rtrs", \
		  .run = run_##id, __VA_ARGS__)

static const struct object_type session_type = {
	.prefix = "sess",
	.help = "a session of the rtrs client",
};

NAMES(hosts, "ipv4", "local4", "ipv6", "local6");
NAMES(directions, "write", "read");
NAMES(answers, "at_once", "later", "error", "refuse");
NAMES(connections, "io", "admin");
NAMES(waits, "no", "yes");
NAMES(patiences, "briefly", "heartbeat", "long");
NAMES(path_actions, "reconnect", "disconnect", "remove_path");
NAMES(settings, "mpath_policy", "max_reconnect_attempts", "reset_all", "rdma");

#define SESSION_ARG OBJECT_ARG(sess, session_type)
#define HOST_ARG CHOICE_ARG(addr, hosts, 0)
/* It counts the files of that name, of every session and on both sides. */
#define NTH_ARG(most) NUMBER_ARG(nth, 0, most, most, 0)
#define WIRE_FAULTS "kmalloc packet_loss packet_delay packet_duplicate"

DEFINE_RTRS_OP(
	rtrs_open,
	.help = "rtrs_clt_open(), with a path to addr, or to both of its family",
	.weight = 3, .makes = &session_type,
	.args = { HOST_ARG,
		  NUMBER_ARG(paths, 1, RTRS_MAX_PATHS, RTRS_MAX_PATHS, 1),
		  NUMBER_ARG(reconnects, 0, 2, 3, 1),
		  NUMBER_ARG(poll_queues, 0, 0, 1, 0) },
	.faults = WIRE_FAULTS " sysfs");

DEFINE_RTRS_OP(rtrs_io,
	       .help = "rtrs_clt_request(), as often as there are permits",
	       .weight = 25,
	       .args = { SESSION_ARG, CHOICE_ARG(dir, directions, 0),
			 NUMBER_ARG(bytes, 0, 64, 8192, 8),
			 NUMBER_ARG(count, 1, 2, 8, 1),
			 CHOICE_ARG(answer, answers, ANSWER_AT_ONCE),
			 RARE_ARG(con, connections, 0),
			 CHOICE_ARG(wait, waits, 0),
			 NUMBER_ARG(preemptible, 0, 0, 1, 0) },
	       .faults = WIRE_FAULTS);

DEFINE_RTRS_OP(rtrs_poll, .help = "rtrs_clt_rdma_cq_direct()", .weight = 1,
	       .args = { SESSION_ARG });

DEFINE_RTRS_OP(rtrs_query, .help = "rtrs_clt_query()", .weight = 1,
	       .args = { SESSION_ARG });

DEFINE_RTRS_OP(rtrs_wait, .help = "sleep; a long wait outlasts a reconnect",
	       .weight = 6,
	       .args = { SESSION_ARG, CHOICE_ARG(time, patiences, 0) },
	       .faults = WIRE_FAULTS);

DEFINE_RTRS_OP(rtrs_close, .help = "rtrs_clt_close(), even with I/O in flight",
	       .destroys = true, .args = { SESSION_ARG },
	       .faults = WIRE_FAULTS);

DEFINE_RTRS_OP(rtrs_add_path,
	       .help = "write an address to a session's add_path", .weight = 3,
	       .args = { SESSION_ARG, HOST_ARG, NTH_ARG(1) },
	       .faults = WIRE_FAULTS " sysfs");

DEFINE_RTRS_OP(rtrs_path, .help = "write 1 to that file of a path",
	       .args = { SESSION_ARG, CHOICE_ARG(file, path_actions, 0),
			 NTH_ARG(3) },
	       .faults = WIRE_FAULTS);

DEFINE_RTRS_OP(rtrs_set, .help = "write a number to that file", .weight = 4,
	       .args = { SESSION_ARG, CHOICE_ARG(file, settings, 0),
			 NUMBER_ARG(value, 0, 2, 3, 1), NTH_ARG(3) });

DEFINE_RTRS_OP(rtrs_show, .help = "read count files of sysfs, from the nth on",
	       .weight = 3,
	       .args = { SESSION_ARG, NTH_ARG(47),
			 NUMBER_ARG(count, 1, 24, 48, 1) });

DEFINE_RTRS_OP(rtrs_reload_server,
	       .help = "rtrs_srv_close() and then rtrs_srv_open()", .weight = 3,
	       .args = { NUMBER_ARG(always_invalidate, 0, 1, 1, 1) },
	       .faults = "kmalloc");
