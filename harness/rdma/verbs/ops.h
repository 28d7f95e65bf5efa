/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The operations of kernel callers that only a Linux tree has. ops.c defines them
 * in every build, so that every program parses, and linux/ carries them out.
 */
#ifndef CQFUZZ_RDMA_VERBS_OPS_H
#define CQFUZZ_RDMA_VERBS_OPS_H

#include "rdma/qp_states.h"
#include "rdma/verbs/client.h"
#include "rdma/verbs/cq.h"

#define MAX_SEGMENTS 6
#define LINUX_OP(run) int run(struct op_call *call) __attribute__((weak))

/* The device */
LINUX_OP(run_query_port);
LINUX_OP(run_refused_call);

/* Memory */
LINUX_OP(run_alloc_global_pd);
LINUX_OP(run_reg_user_mr);
LINUX_OP(run_map_mr);

/* Address handles */
LINUX_OP(run_create_ah);
LINUX_OP(run_modify_ah);
LINUX_OP(run_destroy_ah);

/* Queues that carry no traffic */
LINUX_OP(run_create_bare_qp);
LINUX_OP(run_modify_qp);
LINUX_OP(run_query_qp);
LINUX_OP(run_toggle_mcast);
LINUX_OP(run_rdma_rw);
LINUX_OP(run_use_mr_pool);
LINUX_OP(run_destroy_bare_qp);
LINUX_OP(run_modify_srq);
LINUX_OP(run_create_wq);
LINUX_OP(run_destroy_wq);

enum refusal {
	REFUSE_EMPTY_CQ,
	REFUSE_EMPTY_POLLED_CQ,
	REFUSE_HUGE_CQ,
	REFUSE_DIRECT_POOL_CQ,
	REFUSE_HUGE_SRQ,
	REFUSE_INTEGRITY_SIZE,
	REFUSE_ON_DEMAND_MR,
	REFUSE_WRONG_PORT,
};

enum address_source {
	ADDRESS_LOCAL,
	ADDRESS_GLOBAL,
	ADDRESS_ATOMIC,
	ADDRESS_MESSAGE,
	ADDRESS_GLOBAL_MESSAGE,
};

#endif
