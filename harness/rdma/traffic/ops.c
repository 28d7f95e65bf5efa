// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "rdma/traffic/ops.h"

#include "rdma/uverbs/uverbs.h"

#define TRAFFIC_OP(id, ...)                                        \
	DEFINE_OP(id, .group = "traffic", .subsystems = "traffic", \
		  .run = run_##id, __VA_ARGS__)
#define PAIR_ARG OBJECT_ARG(pair, pair_type)
#define SIDE_ARGS PAIR_ARG, CHOICE_ARG(side, sides, 0)
#define PACKET_FAULTS "kmalloc packet_loss packet_delay packet_duplicate"

static const struct object_type pair_type = {
	.prefix = "pair",
	.help = "two QPs that talk to each other, with their CQ, PD and memory",
};

static const char *const sides[] = { "a", "b", NULL };
static const char *const types[] = { "rc", "uc", "ud", NULL };
static const char *const spaces[] = { "user", "kernel", NULL };
static const char *const paths[] = { "ipv4", "ipv6", "local", NULL };
static const char *const no_yes[] = { "no", "yes", NULL };
static const char *const mtus[] = { "256", "512", "1024", NULL };
static const char *const patiences[] = { "usual", "short", "long", "none",
					 NULL };
static const char *const states[] = { "reset", "init", "rtr", "rts", NULL };
static const char *const cq_sizes[] = { "ample", "tight", NULL };

TRAFFIC_OP(create_pair,
	   .help = "make two QPs, connect them and post receives to both",
	   .weight = 6, .makes = &pair_type,
	   .args = { CHOICE_ARG(type, types, TYPE_RC),
		     CHOICE_ARG(space, spaces, SPACE_USER),
		     CHOICE_ARG(path, paths, PATH_IPV4),
		     NUMBER_ARG(receives, 0, 4, 16, 2),
		     CHOICE_ARG(srq, no_yes, false), RARE_ARG(mtu, mtus, 0),
		     RARE_ARG(patience, patiences, PATIENCE_USUAL),
		     RARE_ARG(state, states, MOVE_RTS),
		     RARE_ARG(cq, cq_sizes, 0) },
	   .faults = CREATE_FAULTS);

TRAFFIC_OP(destroy_pair,
	   .help = "destroy what is left of a pair; user space closes its file",
	   .weight = 10, .destroys = true, .args = { PAIR_ARG });

static const char *const parts[] = { "window", "a",  "b",  "ah", "region",
				     "srq",    "cq", "pd", NULL };

TRAFFIC_OP(destroy_part,
	   .help = "destroy one QP of a pair, or another of its objects",
	   .weight = 25,
	   .args = { PAIR_ARG, CHOICE_ARG(part, parts, PART_QP_A) });

/* Through these, the operations of the group "uverbs" reach objects that are in use. */
TRAFFIC_OP(pair_qp, .help = "name the handle of a QP of a pair in user space",
	   .weight = 1, .makes = &user_qp_type, .args = { SIDE_ARGS });
TRAFFIC_OP(pair_region, .help = "name that of its region", .weight = 1,
	   .makes = &user_mr_type, .args = { PAIR_ARG });
TRAFFIC_OP(pair_cq, .help = "name that of its CQ", .weight = 1,
	   .makes = &user_cq_type, .args = { PAIR_ARG });
TRAFFIC_OP(pair_pd, .help = "name that of its PD", .weight = 1,
	   .makes = &user_pd_type, .args = { PAIR_ARG });

static const char *const moves[] = { "reset", "init",  "rtr",	    "rts",
				     "sqd",   "error", "reconnect", NULL };

TRAFFIC_OP(move_qp,
	   .help = "take one QP of a pair to a state, through those on the way",
	   .weight = 20,
	   .args = { SIDE_ARGS, CHOICE_ARG(to, moves, MOVE_ERROR) },
	   .faults = "kmalloc");

static const char *const attributes[] = {
	"dest_rd_atomic", "rd_atomic", "access",    "mtu",
	"timeout",	  "retries",   "rnr_timer", "send_psn",
	"receive_psn",	  "path",      "qkey",	    NULL
};

TRAFFIC_OP(tune_qp, .help = "change one attribute of a QP, and not its state",
	   .weight = 15,
	   .args = { SIDE_ARGS, CHOICE_ARG(set, attributes, SET_DEST_RD_ATOMIC),
		     NUMBER_ARG(to, 0, 4, 6, 1) },
	   .faults = "kmalloc");

TRAFFIC_OP(query_pair,
	   .help = "query one QP of a pair, and its SRQ and address handle",
	   .weight = 8, .args = { SIDE_ARGS });

TRAFFIC_OP(resize_pair_cq,
	   .help = "resize the CQ of a pair in user space, and map it anew",
	   .weight = 5, .args = { PAIR_ARG, NUMBER_ARG(cqe, 0, 8, 128, 8) },
	   .faults = CREATE_FAULTS);

TRAFFIC_OP(
	modify_pair_srq,
	.help = "resize the SRQ of a pair, or set its limit; 0 leaves either as it is",
	.weight = 8,
	.args = { PAIR_ARG, NUMBER_ARG(size, 0, 8, 128, 0),
		  NUMBER_ARG(limit, 0, 2, 64, 0) },
	.faults = CREATE_FAULTS);

#define GROUP_ARG NUMBER_ARG(group, 0, 0, NR_GROUPS - 1, 0)

TRAFFIC_OP(join_group, .help = "attach a UD QP to a multicast group",
	   .weight = 10, .args = { SIDE_ARGS, GROUP_ARG }, .faults = "kmalloc");

TRAFFIC_OP(leave_group, .help = "detach it again", .weight = 6,
	   .args = { SIDE_ARGS, GROUP_ARG });

static const char *const opcodes[] = {
	"send",	      "send_imm",     "write", "write_imm",
	"invalidate", "send_inv",     "read",  "compare_swap",
	"fetch_add",  "atomic_write", "flush", NULL
};
static const char *const flags[] = { "none",  "unsignalled", "inline",
				     "fence", "solicited",   NULL };
static const char *const vias[] = { "direct", "indirect", NULL };
static const char *const flaws[] = { "none",  "local_key", "remote_key",
				     "range", "alignment", "opcode",
				     NULL };

TRAFFIC_OP(
	post_work,
	.help = "post requests; via=indirect aims at the window, or at group 0",
	.weight = 70,
	.args = { SIDE_ARGS, CHOICE_ARG(do, opcodes, DO_SEND),
		  NUMBER_ARG(size, 0, 800, MESSAGE_ROOM, 8),
		  NUMBER_ARG(count, 1, 2, 8, 1),
		  RARE_ARG(flag, flags, FLAG_NONE),
		  CHOICE_ARG(via, vias, VIA_DIRECT),
		  RARE_ARG(flaw, flaws, FLAW_NONE) },
	.faults = PACKET_FAULTS);

static const char *const directions[] = { "read", "write", NULL };

TRAFFIC_OP(
	post_long,
	.help = "register a large region, and read or write so many KB of it",
	.weight = 1,
	.args = { SIDE_ARGS, CHOICE_ARG(do, directions, 0),
		  NUMBER_ARG(kb, 1, 40, LONG_MESSAGE_KB, LONG_MESSAGE_KB) },
	.faults = PACKET_FAULTS);

static const char *const accesses[] = { "remote", "zero_based", "none",
					"unknown", NULL };

TRAFFIC_OP(
	post_bind,
	.help = "bind the pair's window; in the kernel, register a fast region",
	.weight = 15,
	.args = { SIDE_ARGS, NUMBER_ARG(type, 1, 2, 2, 2),
		  RARE_ARG(access, accesses, BIND_REMOTE),
		  RARE_ARG(empty, no_yes, false),
		  RARE_ARG(flaw, flaws, FLAW_NONE) },
	.faults = "kmalloc");

static const char *const rooms[] = { "ample", "tight", "bad_key", NULL };

TRAFFIC_OP(post_buffers,
	   .help = "post receives to one QP of a pair, or to its SRQ",
	   .weight = 10,
	   .args = { SIDE_ARGS, NUMBER_ARG(count, 1, 3, 16, 1),
		     CHOICE_ARG(room, rooms, ROOM_AMPLE) });

TRAFFIC_OP(
	poll_pair,
	.help = "wait so many ms, or with 0 not at all; then poll the CQ and arm it",
	.weight = 15, .args = { PAIR_ARG, NUMBER_ARG(after, 0, 2, 400, 1) });
