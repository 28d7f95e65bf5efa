/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The operations of the target "device": what an administrator, the network and
 * other kernel modules do to a device while it has users. ops.c defines them for
 * every build, so that every program parses. Their code is in linux/, and the
 * reference core lacks them.
 */
#ifndef CQFUZZ_RDMA_DEVICE_OPS_H
#define CQFUZZ_RDMA_DEVICE_OPS_H

#include "run/op.h"

/* The arguments that every netlink operation begins with. */
enum {
	NETLINK_DEV,
	NETLINK_NETNS,
	NETLINK_FIRST_OWN
};

/* In the order of their names in ops.c. */
enum netlink_subject {
	SUBJECT_QP,
	SUBJECT_CQ,
	SUBJECT_PD,
	SUBJECT_MR,
	SUBJECT_SRQ,
	SUBJECT_CONTEXT,
	SUBJECT_CM_ID,
	SUBJECT_COUNTER,
	SUBJECT_MR_STATS,
	SUBJECT_RAW_QP,
	SUBJECT_RAW_CQ,
	SUBJECT_RAW_MR,
	SUBJECT_SUMMARY,
	SUBJECT_DEVICE,
	SUBJECT_PORT,
	SUBJECT_PORT_STATS,
	SUBJECT_STATS_STATUS,
	SUBJECT_CHARDEV,
	SUBJECT_SYSTEM,
};

enum counter_command {
	COUNTER_BIND_NEW,
	COUNTER_BIND,
	COUNTER_UNBIND,
	COUNTER_AUTO_ON,
	COUNTER_AUTO_OFF,
};

enum link_command {
	LINK_ADD,
	LINK_DELETE,
};

#define NR_EXTRA_CLIENTS 2
/* As an id, it asks for a dump of all. As a port, it leaves the port out. */
#define NETLINK_ALL (-1)

#define LINUX_ONLY(name) int name(struct op_call *call) __attribute__((weak))

LINUX_ONLY(run_rdma_show);
LINUX_ONLY(run_rdma_resources);
LINUX_ONLY(run_rdma_rename);
LINUX_ONLY(run_rdma_set_dim);
LINUX_ONLY(run_rdma_move);
LINUX_ONLY(run_rdma_counter);
LINUX_ONLY(run_rdma_link);
LINUX_ONLY(run_rdma_netns_mode);
LINUX_ONLY(run_create_netns);
LINUX_ONLY(run_close_netns);
LINUX_ONLY(run_netdev);
LINUX_ONLY(run_add_client);
LINUX_ONLY(run_remove_client);
LINUX_ONLY(run_port_event);
LINUX_ONLY(run_get_gid);
LINUX_ONLY(run_put_gid);
LINUX_ONLY(run_query_tables);
LINUX_ONLY(run_find_device);

#endif
