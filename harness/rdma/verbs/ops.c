// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "rdma/verbs/ops.h"

#define SEGMENTS_ARG NUMBER_ARG(segments, 1, MAX_SEGMENTS, MAX_SEGMENTS, 1)

static const struct object_type ah_type = {
	.prefix = "ah",
	.help = "a kernel address handle",
};
static const struct object_type bare_qp_type = {
	.prefix = "bqp",
	.help = "a kernel QP that is never posted to",
};
static const struct object_type wq_type = {
	.prefix = "wq",
	.help = "a kernel work queue",
};

static const char *const refusal_names[] = {
	"empty_cq",	  "empty_polled_cq", "huge_cq",
	"direct_pool_cq", "huge_srq",	     "integrity_size",
	"on_demand_mr",	  "wrong_port",	     NULL
};
static const char *const address_names[] = { "local",	       "global",
					     "atomic",	       "message",
					     "global_message", NULL };
static const char *const bare_type_names[] = { "rc", "ud", "uc", NULL };
static const char *const qp_state_names[] = { QP_STATE_NAMES, NULL };
static const char *const direction_names[] = { "read", "write", NULL };

/* The device */

DEFINE_OP(
	query_port,
	.help = "read the port, its GIDs and its P_Keys, and ask about its functions",
	.group = "control", .weight = 1,
	.args = { NUMBER_ARG(index, 0, 1, 32, 0) }, .faults = "query_port",
	.run = run_query_port);

DEFINE_OP(refused_call,
	  .help = "make a call that the core or the driver has to refuse",
	  .group = "control", .weight = 2,
	  .args = { CHOICE_ARG(what, refusal_names, 0) }, .faults = "kmalloc",
	  .run = run_refused_call);

/* Memory */

DEFINE_OP(alloc_global_pd,
	  .help = "ib_alloc_pd() with IB_PD_UNSAFE_GLOBAL_RKEY",
	  .group = "control", .weight = 1, .makes = &pd_type,
	  .faults = "kmalloc alloc_pd get_dma_mr", .run = run_alloc_global_pd);

DEFINE_OP(reg_user_mr,
	  .help = "ib_reg_user_mr(), on the calling process's memory",
	  .group = "control", .weight = 1, .makes = &mr_type,
	  .args = { OPTIONAL_ARG(pd, pd_type), NUMBER_ARG(pages, 1, 2, 9, 1) },
	  .faults = "kmalloc reg_user_mr pin_pages", .run = run_reg_user_mr);

DEFINE_OP(map_mr,
	  .help = "ib_map_mr_sg(), with segments that leave gaps or not",
	  .group = "control", .weight = 1,
	  .args = { OBJECT_ARG(mr, mr_type), SEGMENTS_ARG,
		    NUMBER_ARG(gap, 0, 1, 1, 0) },
	  .run = run_map_mr);

/* Address handles */

DEFINE_OP(
	create_ah,
	.help = "rdma_create_ah(), or ib_create_ah_from_wc() to answer a message",
	.group = "control", .weight = 2, .makes = &ah_type,
	.args = { OPTIONAL_ARG(pd, pd_type),
		  CHOICE_ARG(from, address_names, 0) },
	.faults = "kmalloc create_object", .run = run_create_ah);

DEFINE_OP(modify_ah, .help = "rdma_query_ah(), and then rdma_modify_ah()",
	  .group = "control", .weight = 1,
	  .args = { OBJECT_ARG(ah, ah_type), NUMBER_ARG(global, 0, 1, 1, 0) },
	  .faults = "query_object", .run = run_modify_ah);

DEFINE_OP(destroy_ah, .help = "rdma_destroy_ah()", .group = "control",
	  .weight = 1, .destroys = true, .args = { OBJECT_ARG(ah, ah_type) },
	  .faults = "destroy_object", .run = run_destroy_ah);

/* Queues that carry no traffic */

DEFINE_OP(
	create_bare_qp,
	.help = "make a QP that is never posted to, with MRs for so many rdma_rw contexts",
	.group = "control", .weight = 3, .makes = &bare_qp_type,
	.args = { OBJECT_ARG(cq, cq_type), CHOICE_ARG(type, bare_type_names, 0),
		  NUMBER_ARG(contexts, 0, 2, 2, 0), OPTIONAL_ARG(pd, pd_type) },
	.faults = "kmalloc create_qp alloc_mr", .run = run_create_bare_qp);

DEFINE_OP(
	modify_qp,
	.help = "ib_modify_qp() to a state, or with walk=1 to each state up to it",
	.group = "control", .weight = 3,
	.args = { OBJECT_ARG(qp, bare_qp_type),
		  CHOICE_ARG(to, qp_state_names, IB_QPS_INIT),
		  NUMBER_ARG(walk, 0, 1, 1, 0), EXTRAS_ARG },
	.faults = "kmalloc modify_qp", .run = run_modify_qp);

DEFINE_OP(query_qp, .help = "ib_query_qp()", .group = "control", .weight = 1,
	  .args = { OBJECT_ARG(qp, bare_qp_type) }, .faults = "query_object",
	  .run = run_query_qp);

DEFINE_OP(toggle_mcast,
	  .help = "ib_attach_mcast(), or ib_detach_mcast() if it is attached",
	  .group = "control", .weight = 1,
	  .args = { OBJECT_ARG(qp, bare_qp_type) },
	  .faults = "attach_mcast query_object", .run = run_toggle_mcast);

DEFINE_OP(
	rdma_rw,
	.help = "set up an rdma_rw context, build its requests and destroy it",
	.group = "control", .weight = 2,
	.args = { OBJECT_ARG(qp, bare_qp_type), SEGMENTS_ARG,
		  CHOICE_ARG(direction, direction_names, 0) },
	.faults = "kmalloc", .run = run_rdma_rw);

DEFINE_OP(
	use_mr_pool,
	.help = "ib_mr_pool_init(), get and put each MR, and destroy the pool",
	.group = "control", .weight = 1,
	.args = { OBJECT_ARG(qp, bare_qp_type), NUMBER_ARG(count, 1, 3, 3, 1) },
	.faults = "kmalloc alloc_mr", .run = run_use_mr_pool);

DEFINE_OP(destroy_bare_qp, .help = "leave its group, and ib_destroy_qp()",
	  .group = "control", .weight = 2, .destroys = true,
	  .args = { OBJECT_ARG(qp, bare_qp_type) }, .run = run_destroy_bare_qp);

DEFINE_OP(modify_srq, .help = "ib_query_srq(), and then ib_modify_srq()",
	  .group = "control", .weight = 1,
	  .args = { OBJECT_ARG(srq, srq_type) }, .faults = "query_object",
	  .run = run_modify_srq);

DEFINE_OP(create_wq, .help = "ib_create_wq()", .group = "control", .weight = 1,
	  .makes = &wq_type,
	  .args = { OBJECT_ARG(cq, cq_type), OPTIONAL_ARG(pd, pd_type) },
	  .faults = "kmalloc create_object", .run = run_create_wq);

DEFINE_OP(destroy_wq, .help = "ib_destroy_wq_user()", .group = "control",
	  .weight = 1, .destroys = true, .args = { OBJECT_ARG(wq, wq_type) },
	  .faults = "destroy_object", .run = run_destroy_wq);
