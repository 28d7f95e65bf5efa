// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The operations and faults that only mlx5 has. DEVX needs a context with udata=1. */
#include "rdma/providers/mlx5/ops.h"

#include "check/fault.h"
#include "check/finding.h"
#include "rdma/names.h"
#include "rdma/uverbs/uverbs.h"
#include "rdma/verbs/client.h"

const struct fault_site firmware_timeout_fault = {
	.name = "firmware_timeout",
	.help = "mlx5's firmware fails a command, after the driver has given it up",
	.is_optional = true,
};
TABLE_ADD(cqfuzz_fault_sites, firmware_timeout_fault);

/* A command that times out is answered with the warnings of one that fails. */
DEFINE_FAULT_WARNING(
	late, "firmware_timeout",
	"@(*of kernel * shouldn't fail*|failed to drain * queue*|ret)");
DEFINE_FAULT_WARNING(late_cleanup, "firmware_timeout",
		     "!list_empty(&ufile->uobjects)");
DEFINE_FAULT_WARNING(late_restrack, "firmware_timeout", "!xa_empty(xa)");
/* mlx5 destroys a CQ in the firmware when it is asked to disable it. */
DEFINE_FAULT_WARNING(disable, "destroy_*",
		     "Disable of kernel CQ shouldn't fail*");

#define DEFINE_MLX5_OP(id, ...) \
	DEFINE_OP(id, .subsystems = "mlx5", .run = run_##id, __VA_ARGS__)

static const struct object_type answers_type =
	HANDLE_TYPE("answers", "a DEVX file for the answers to queries");
static const struct object_type events_type =
	HANDLE_TYPE("events", "a DEVX file for events");

NAMES(kinds, "cq", "qp", "rmp", "xrc_srq", "pd", "mkey", "umem", "xrcd",
      "q_counter", "flow_table", "transport_domain", "rq", "sq", "rqt", "tir",
      "tis", "xrq", "general");
NAMES(questions, "capabilities", "nop", "eq", "uar");
NAMES(contents, "data", "cookies");
NAMES(event_types, "completion", "cq_error", "qp_fatal", "last_wqe",
      "srq_limit");
NAMES(signals, "nothing", "eventfd", "plain_file");
NAMES(read_modes, "nonblocking", "blocking", "short", "poll");
NAMES(port_events, "down", "active", "lid", "reregister");

#define CONTEXT_ARG OBJECT_ARG(ctx, context_type)
#define READ_MODE_ARG CHOICE_ARG(mode, read_modes, DEVX_READ_NONBLOCKING)
#define QUERY_FAULTS COMMAND_FAULTS "kmalloc query_object firmware_timeout"

DEFINE_MLX5_OP(devx_make,
	       .help = "create a firmware object, on its parent or PD",
	       .group = "devx", .weight = 20, .makes = &devx_type,
	       .args = { CONTEXT_ARG, CHOICE_ARG(kind, kinds, 0),
			 OPTIONAL_ARG(parent, devx_type),
			 OPTIONAL_ARG(pd, user_pd_type) },
	       .faults = CREATE_FAULTS
	       "create_object create_cq pin_pages firmware_timeout");

DEFINE_MLX5_OP(devx_change, .help = "send the object's modify command",
	       .group = "devx", .weight = 4,
	       .args = { OBJECT_ARG(object, devx_type) },
	       .faults = QUERY_FAULTS);

DEFINE_MLX5_OP(devx_query,
	       .help = "send its query command; the answer may go to a file",
	       .group = "devx",
	       .args = { OBJECT_ARG(object, devx_type),
			 OPTIONAL_ARG(answers, answers_type) },
	       .faults = QUERY_FAULTS);

DEFINE_MLX5_OP(devx_ask,
	       .help = "send a command or a query that names no object",
	       .group = "devx", .weight = 2,
	       .args = { CONTEXT_ARG,
			 CHOICE_ARG(what, questions, ASK_CAPABILITIES),
			 NUMBER_ARG(index, 0, 1, 8, 0) },
	       .faults = QUERY_FAULTS);

DEFINE_MLX5_OP(devx_open_answers, .help = "open a file for answers",
	       .group = "devx", .weight = 4, .makes = &answers_type,
	       .args = { CONTEXT_ARG },
	       .faults = CREATE_FAULTS "get_unused_fd");

DEFINE_MLX5_OP(devx_read_answer, .help = "read from it, or poll it",
	       .group = "devx", .weight = 6,
	       .args = { OBJECT_ARG(answers, answers_type), READ_MODE_ARG },
	       .faults = "copy_to_user");

DEFINE_MLX5_OP(devx_close_answers, .help = "close it", .group = "devx",
	       .weight = 3, .destroys = true,
	       .args = { OBJECT_ARG(answers, answers_type) });

DEFINE_MLX5_OP(devx_open_events, .help = "open a file for events",
	       .group = "devx", .weight = 4, .makes = &events_type,
	       .args = { CONTEXT_ARG, CHOICE_ARG(with, contents, 0) },
	       .faults = CREATE_FAULTS "get_unused_fd");

DEFINE_MLX5_OP(
	devx_subscribe,
	.help = "subscribe to count types of an object's events, or to the port's",
	.group = "devx", .weight = 12,
	.args = { OBJECT_ARG(events, events_type),
		  OPTIONAL_ARG(object, devx_type),
		  CHOICE_ARG(first, event_types, 0),
		  NUMBER_ARG(count, 1, DEVX_MAX_EVENTS, DEVX_MAX_EVENTS, 1),
		  CHOICE_ARG(signal, signals, SIGNAL_NOTHING) },
	.faults = "kmalloc copy_from_user");

DEFINE_MLX5_OP(devx_read_event, .help = "read from that file, or poll it",
	       .group = "devx", .weight = 6,
	       .args = { OBJECT_ARG(events, events_type), READ_MODE_ARG },
	       .faults = "copy_to_user");

DEFINE_MLX5_OP(devx_close_events,
	       .help = "close it, which ends its subscriptions",
	       .group = "devx", .weight = 3, .destroys = true,
	       .args = { OBJECT_ARG(events, events_type) });

DEFINE_MLX5_OP(mlx5_port_event,
	       .help = "the adapter reports a change of its port",
	       .group = "devx", .weight = 3,
	       .args = { CHOICE_ARG(type, port_events, 0) },
	       .faults = "kmalloc");

DEFINE_MLX5_OP(alloc_integrity_mr, .help = "ib_alloc_mr_integrity()",
	       .group = "memory", .weight = 2, .makes = &mr_type,
	       .args = { OPTIONAL_ARG(pd, pd_type),
			 NUMBER_ARG(segments, 1, 4, 16, 1) },
	       .faults = "kmalloc alloc_mr create_object");
