/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The operations of user space that only a Linux tree has. ops.c defines them in
 * every build, so that every program parses. The files in linux/ carry them out,
 * and where a tree lacks one, its run() is NULL and it is skipped.
 */
#ifndef CQFUZZ_RDMA_UVERBS_OPS_H
#define CQFUZZ_RDMA_UVERBS_OPS_H

#include "rdma/qp_states.h"
#include "rdma/uverbs/uverbs.h"

#define LINUX_OP(run) int run(struct op_call *call) __attribute__((weak))

/* Queries */
LINUX_OP(run_user_query_device);
LINUX_OP(run_user_query_port);
LINUX_OP(run_user_query);
LINUX_OP(run_user_query_qp);
LINUX_OP(run_user_query_srq);
LINUX_OP(run_user_query_mr);
LINUX_OP(run_bad_ioctl);
LINUX_OP(run_bad_extended_command);

/* Files of events */
LINUX_OP(run_alloc_async_file);
LINUX_OP(run_read_async_file);
LINUX_OP(run_poll_events);
LINUX_OP(run_poll_async_events);
LINUX_OP(run_request_sigio);

/* Mappings */
LINUX_OP(run_mmap);
LINUX_OP(run_munmap);
LINUX_OP(run_touch_mapping);
LINUX_OP(run_fork);
LINUX_OP(run_exit_child);

/* Memory */
LINUX_OP(run_user_rereg_mr);
LINUX_OP(run_user_advise_mr);
LINUX_OP(run_user_alloc_dm);
LINUX_OP(run_user_reg_dm_mr);
LINUX_OP(run_user_free_dm);
LINUX_OP(run_user_alloc_dmah);
LINUX_OP(run_user_reg_dmah_mr);
LINUX_OP(run_user_free_dmah);

/* Queues */
LINUX_OP(run_user_create_cq_ex);
LINUX_OP(run_user_modify_cq);
LINUX_OP(run_user_create_qp_ex);
LINUX_OP(run_user_move_qp);
LINUX_OP(run_user_post_rdma);
LINUX_OP(run_user_post_srq_recv);
LINUX_OP(run_user_modify_srq);
LINUX_OP(run_user_create_comp_cntr);
LINUX_OP(run_user_use_comp_cntr);
LINUX_OP(run_user_destroy_comp_cntr);

/* XRC */
LINUX_OP(run_user_open_xrcd);
LINUX_OP(run_user_close_xrcd);
LINUX_OP(run_user_create_xsrq);
LINUX_OP(run_user_create_xrc_target);
LINUX_OP(run_user_open_qp);

/* Datagrams and steering */
LINUX_OP(run_user_create_ah);
LINUX_OP(run_user_destroy_ah);
LINUX_OP(run_user_post_datagram);
LINUX_OP(run_user_attach_mcast);
LINUX_OP(run_user_detach_mcast);
LINUX_OP(run_user_create_flow);
LINUX_OP(run_user_destroy_flow);
LINUX_OP(run_user_create_counters);
LINUX_OP(run_user_read_counters);
LINUX_OP(run_user_destroy_counters);
LINUX_OP(run_user_create_wq);
LINUX_OP(run_user_modify_wq);
LINUX_OP(run_user_destroy_wq);
LINUX_OP(run_user_create_wq_table);
LINUX_OP(run_user_destroy_wq_table);
LINUX_OP(run_user_create_rss_qp);

enum user_query {
	QUERY_CONTEXT,
	QUERY_HANDLES,
	QUERY_GID_ENTRY,
	QUERY_GID_TABLE,
	QUERY_PORT_SPEED,
	QUERY_COUNTER_LIMITS,
};

enum ioctl_flaw {
	IOCTL_WRONG_NUMBER,
	IOCTL_NO_HEADER,
	IOCTL_WRONG_LENGTH,
	IOCTL_RESERVED,
	IOCTL_WRONG_DRIVER,
	IOCTL_UNKNOWN_OBJECT,
	IOCTL_UNKNOWN_METHOD,
	IOCTL_NO_ATTRIBUTES,
};

enum extended_flaw {
	EXTENDED_NO_HEADER,
	EXTENDED_WRONG_LENGTH,
	EXTENDED_NO_REQUEST,
	EXTENDED_RESERVED,
	EXTENDED_NO_ROOM,
	EXTENDED_LITTLE_ROOM,
	EXTENDED_NO_ADDRESS,
};

/* Sends one MODIFY_QP. Returns 0 or an errno. */
int user_move_qp(struct user_call *user, struct user_handle qp,
		 enum ib_qp_state to, enum qp_extras extras);

#endif
