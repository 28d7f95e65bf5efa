/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The arguments of rtrs's operations, and the functions that carry them out. Those
 * are in linux/, and are NULL in a build without the subsystem. Each enum follows
 * the order of its names in ops.c.
 */
#ifndef CQFUZZ_RDMA_RTRS_OPS_H
#define CQFUZZ_RDMA_RTRS_OPS_H

#include "run/op.h"

/* Each family has two addresses. The server takes paths of two families for one. */
#define RTRS_NR_HOSTS 4
#define RTRS_MAX_PATHS 2

/* What the server's user does with a request. */
enum rtrs_answer {
	ANSWER_AT_ONCE,
	/* A work item answers, as the end of a block request would. */
	ANSWER_LATER,
	ANSWER_WITH_ERROR,
	/* Its callback fails, and leaves the answer to rtrs. */
	ANSWER_REFUSE,
};

#define RTRS_RUN(name) \
	int run_##name(struct op_call *call) __attribute__((weak))

RTRS_RUN(rtrs_open);
RTRS_RUN(rtrs_io);
RTRS_RUN(rtrs_poll);
RTRS_RUN(rtrs_query);
RTRS_RUN(rtrs_wait);
RTRS_RUN(rtrs_close);
RTRS_RUN(rtrs_add_path);
RTRS_RUN(rtrs_path);
RTRS_RUN(rtrs_set);
RTRS_RUN(rtrs_show);
RTRS_RUN(rtrs_reload_server);

#endif
