/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The operations of the group "traffic". A pair is two QPs that are connected to
 * each other, with all that they need, so one line brings a program to where work
 * can flow. Each part of a pair can then be changed or destroyed on its own.
 *
 * ops.c defines the operations for every build, so that every program parses.
 * Their code is in linux/. Each enum here is in the order of its names in ops.c.
 */
#ifndef CQFUZZ_RDMA_TRAFFIC_OPS_H
#define CQFUZZ_RDMA_TRAFFIC_OPS_H

#include "run/op.h"

enum {
	PAIR_TYPE,
	PAIR_SPACE,
	PAIR_PATH,
	PAIR_RECEIVES,
	PAIR_SRQ,
	PAIR_MTU,
	PAIR_PATIENCE,
	PAIR_STATE,
	PAIR_CQ_SIZE,
};

/* Every other operation has the pair first, and most have the side next. */
enum {
	ON_PAIR,
	ON_SIDE,
	FIRST_OWN
};

enum {
	POST_OPCODE = FIRST_OWN,
	POST_SIZE,
	POST_COUNT,
	POST_FLAG,
	POST_VIA,
	POST_FLAW
};

enum traffic_type {
	TYPE_RC,
	TYPE_UC,
	TYPE_UD
};
enum traffic_space {
	SPACE_USER,
	SPACE_KERNEL
};
enum traffic_path {
	PATH_IPV4,
	PATH_IPV6,
	PATH_LOCAL,
	NR_PATHS
};

/* This says how soon and how often an RC QP sends a packet again. */
enum traffic_patience {
	PATIENCE_USUAL,
	PATIENCE_SHORT,
	PATIENCE_LONG,
	PATIENCE_NONE
};

enum traffic_move {
	MOVE_RESET,
	MOVE_INIT,
	MOVE_RTR,
	MOVE_RTS,
	MOVE_SQD,
	MOVE_ERROR,
	MOVE_RECONNECT
};

enum traffic_attribute {
	SET_DEST_RD_ATOMIC,
	SET_RD_ATOMIC,
	SET_ACCESS,
	SET_MTU,
	SET_TIMEOUT,
	SET_RETRIES,
	SET_RNR_TIMER,
	SET_SEND_PSN,
	SET_RECEIVE_PSN,
	SET_PATH,
	SET_QKEY,
};

/* A UD QP can do the first two, and a UC QP the first five. */
enum traffic_opcode {
	DO_SEND,
	DO_SEND_IMM,
	DO_WRITE,
	DO_WRITE_IMM,
	DO_INVALIDATE,
	DO_SEND_INV,
	DO_READ,
	DO_COMPARE_SWAP,
	DO_FETCH_ADD,
	DO_ATOMIC_WRITE,
	DO_FLUSH,
};

enum traffic_flag {
	FLAG_NONE,
	FLAG_UNSIGNALLED,
	FLAG_INLINE,
	FLAG_FENCE,
	FLAG_SOLICITED
};
/* A request goes to the region or the QP, or else to the window or group 0. */
enum traffic_via {
	VIA_DIRECT,
	VIA_INDIRECT
};

enum traffic_flaw {
	FLAW_NONE,
	FLAW_LOCAL_KEY,
	FLAW_REMOTE_KEY,
	FLAW_RANGE,
	FLAW_ALIGNMENT,
	FLAW_OPCODE,
};

enum traffic_room {
	ROOM_AMPLE,
	ROOM_TIGHT,
	ROOM_BAD_KEY
};
enum traffic_access {
	BIND_REMOTE,
	BIND_ZERO_BASED,
	BIND_NONE,
	BIND_UNKNOWN
};

/* Each part may depend on those after it. */
enum pair_part {
	PART_WINDOW,
	PART_QP_A,
	PART_QP_B,
	PART_AH,
	PART_REGION,
	PART_SRQ,
	PART_CQ,
	PART_PD,
	/* Programs cannot name the rest. */
	PART_GROUP_AH,
	PART_LARGE_REGION,
	NR_PARTS,
};

#define NR_GROUPS 2
/* Each half of a pair's region has this size. */
#define MESSAGE_ROOM 4096
#define LONG_MESSAGE_KB 288

#define NEEDS_TRAFFIC(name) int name(struct op_call *call) __attribute__((weak))

NEEDS_TRAFFIC(run_create_pair);
NEEDS_TRAFFIC(run_destroy_pair);
NEEDS_TRAFFIC(run_destroy_part);
NEEDS_TRAFFIC(run_pair_qp);
NEEDS_TRAFFIC(run_pair_region);
NEEDS_TRAFFIC(run_pair_cq);
NEEDS_TRAFFIC(run_pair_pd);
NEEDS_TRAFFIC(run_move_qp);
NEEDS_TRAFFIC(run_tune_qp);
NEEDS_TRAFFIC(run_query_pair);
NEEDS_TRAFFIC(run_resize_pair_cq);
NEEDS_TRAFFIC(run_modify_pair_srq);
NEEDS_TRAFFIC(run_join_group);
NEEDS_TRAFFIC(run_leave_group);
NEEDS_TRAFFIC(run_post_work);
NEEDS_TRAFFIC(run_post_long);
NEEDS_TRAFFIC(run_post_bind);
NEEDS_TRAFFIC(run_post_buffers);
NEEDS_TRAFFIC(run_poll_pair);

#endif
