/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The arguments of the operations that only mlx5 has, and the functions that carry
 * them out. Those are in linux/, and are NULL in a build without the subsystem. Each
 * enum follows the order of its names in ops.c.
 */
#ifndef CQFUZZ_RDMA_PROVIDERS_MLX5_OPS_H
#define CQFUZZ_RDMA_PROVIDERS_MLX5_OPS_H

#include "run/op.h"

#define DEVX_MAX_EVENTS 6

enum devx_question {
	ASK_CAPABILITIES,
	ASK_NOTHING,
	ASK_EQ,
	ASK_UAR
};

/* What a subscription signals, in place of queueing the event in its file. */
enum devx_signal {
	SIGNAL_NOTHING,
	SIGNAL_EVENTFD,
	SIGNAL_PLAIN_FILE
};

enum devx_read_mode {
	DEVX_READ_NONBLOCKING,
	DEVX_READ_BLOCKING,
	DEVX_READ_SHORT,
	DEVX_READ_POLL,
};

#define MLX5_RUN(name) \
	int run_##name(struct op_call *call) __attribute__((weak))

MLX5_RUN(devx_make);
MLX5_RUN(devx_change);
MLX5_RUN(devx_query);
MLX5_RUN(devx_ask);
MLX5_RUN(devx_open_answers);
MLX5_RUN(devx_read_answer);
MLX5_RUN(devx_close_answers);
MLX5_RUN(devx_open_events);
MLX5_RUN(devx_subscribe);
MLX5_RUN(devx_read_event);
MLX5_RUN(devx_close_events);
MLX5_RUN(mlx5_port_event);
MLX5_RUN(alloc_integrity_mr);

#endif
