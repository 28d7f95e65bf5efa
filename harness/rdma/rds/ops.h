/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The arguments of RDS's operations, and the functions that carry them out. Those
 * are in linux/, and are NULL in a build without the subsystem. Each enum follows
 * the order of its names in ops.c.
 */
#ifndef CQFUZZ_RDMA_RDS_OPS_H
#define CQFUZZ_RDMA_RDS_OPS_H

#include "run/op.h"

/* What a message does beside carrying its data. */
enum rds_extra {
	EXTRA_NONE,
	/* It tells the receiver the cookie of a region. */
	EXTRA_DEST,
	EXTRA_READ,
	EXTRA_WRITE,
	EXTRA_FETCH_ADD,
	EXTRA_COMPARE_SWAP,
};

enum rds_option {
	RDS_OPTION_RECVERR,
	RDS_OPTION_CONG_MONITOR,
	RDS_OPTION_TIMESTAMP,
	RDS_OPTION_LATENCY,
	RDS_OPTION_TOS,
	RDS_OPTION_SNDBUF,
	RDS_OPTION_RCVBUF,
};

enum rds_receive_mode {
	RECEIVE_BLOCKING,
	RECEIVE_NONBLOCKING,
	RECEIVE_PEEK,
	RECEIVE_POLL,
};

#define RDS_MAX_BYTES 12288

#define RDS_RUN(name) int run_##name(struct op_call *call) __attribute__((weak))

RDS_RUN(rds_open);
RDS_RUN(rds_set);
RDS_RUN(rds_send);
RDS_RUN(rds_ping);
RDS_RUN(rds_recv);
RDS_RUN(rds_cancel);
RDS_RUN(rds_get_mr);
RDS_RUN(rds_free_mr);
RDS_RUN(rds_flush_mrs);
RDS_RUN(rds_info);
RDS_RUN(rds_drop);
RDS_RUN(rds_wait);
RDS_RUN(rds_close);
RDS_RUN(rds_tune);

#endif
