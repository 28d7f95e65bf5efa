// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "rdma/device/ops.h"

static const struct object_type netns_type = {
	.prefix = "netns",
	.help = "a descriptor of a network namespace",
};

static const struct object_type gid_type = {
	.prefix = "gid",
	.help = "a reference to an entry of the GID table",
};

/* Devices are numbered as they register. The request is sent from @netns. */
#define NETLINK_ARGS \
	NUMBER_ARG(dev, 0, 1, 7, 0), OPTIONAL_ARG(netns, netns_type)
#define PORT_ARG NUMBER_ARG(port, NETLINK_ALL, 1, 2, NETLINK_ALL)

static const char *const off_on[] = { "off", "on", NULL };
static const char *const netns_modes[] = { "exclusive", "shared", NULL };

static const char *const subjects[] = {
	"qp",	      "cq",	      "pd",	 "mr",	     "srq",
	"context",    "cm_id",	      "counter", "mr_stats", "raw_qp",
	"raw_cq",     "raw_mr",	      "summary", "device",   "port",
	"port_stats", "stats_status", "chardev", "system",   NULL
};

DEFINE_OP(rdma_show, .help = "a netlink query for one id, or with id=-1 a dump",
	  .group = "netlink", .weight = 30,
	  .args = { NETLINK_ARGS, CHOICE_ARG(what, subjects, SUBJECT_QP),
		    NUMBER_ARG(id, NETLINK_ALL, 2, 16, NETLINK_ALL), PORT_ARG },
	  .faults = "kmalloc query_port", .run = run_rdma_show);

DEFINE_OP(rdma_resources, .help = "a netlink dump of each kind of resource",
	  .group = "netlink", .weight = 3, .reaches_any = true,
	  .args = { NETLINK_ARGS }, .run = run_rdma_resources);

DEFINE_OP(rdma_rename, .help = "rename a device through netlink",
	  .group = "netlink", .weight = 3,
	  .args = { NETLINK_ARGS, NUMBER_ARG(name, 0, 2, 3, 0) },
	  .faults = "kmalloc sysfs", .run = run_rdma_rename);

DEFINE_OP(rdma_set_dim,
	  .help = "turn adaptive moderation on or off through netlink",
	  .group = "netlink", .weight = 1,
	  .args = { NETLINK_ARGS, CHOICE_ARG(to, off_on, false) },
	  .run = run_rdma_set_dim);

DEFINE_OP(rdma_move,
	  .help = "move a device to a namespace, or else to the first one",
	  .group = "netlink", .weight = 5,
	  .args = { NETLINK_ARGS, OPTIONAL_ARG(to, netns_type) },
	  .faults = "kmalloc sysfs enable_driver", .run = run_rdma_move);

static const char *const counter_commands[] = { "bind_new", "bind",
						"unbind",   "auto_on",
						"auto_off", NULL };

DEFINE_OP(rdma_counter,
	  .help = "bind QPs to counters through netlink, or unbind them",
	  .group = "netlink", .weight = 10,
	  .args = { NETLINK_ARGS,
		    CHOICE_ARG(do, counter_commands, COUNTER_BIND_NEW),
		    NUMBER_ARG(qp, 1, 2, 16, 1),
		    NUMBER_ARG(counter, 1, 2, 16, 1) },
	  .faults = "kmalloc counter_bind_qp", .run = run_rdma_counter);

static const char *const link_commands[] = { "add", "delete", NULL };

DEFINE_OP(
	rdma_link, .help = "add a software device over eth1, or delete one",
	.group = "netlink", .weight = 8,
	.args = { NETLINK_ARGS, CHOICE_ARG(do, link_commands, LINK_ADD) },
	.faults = "kmalloc sysfs query_port query_device add_gid enable_driver",
	.run = run_rdma_link);

DEFINE_OP(rdma_netns_mode,
	  .help = "say whether all namespaces share the devices",
	  .group = "netlink", .weight = 1,
	  .args = { NETLINK_ARGS, CHOICE_ARG(mode, netns_modes, 0) },
	  .run = run_rdma_netns_mode);

DEFINE_OP(create_netns,
	  .help = "ask for that mode, and make a network namespace",
	  .group = "device", .weight = 3, .makes = &netns_type,
	  .args = { CHOICE_ARG(mode, netns_modes, 0) },
	  .faults = "kmalloc sysfs", .run = run_create_netns);

DEFINE_OP(close_netns,
	  .help = "close a namespace, which hands its devices back",
	  .group = "device", .weight = 3, .destroys = true,
	  .args = { OBJECT_ARG(netns, netns_type) }, .run = run_close_netns);

/* In the order of enum netdev_change. */
static const char *const netdev_changes[] = {
	"register",    "unregister", "up",	"down",	  "toggle_ipv4",
	"toggle_ipv6", "set_mac",    "set_mtu", "rename", NULL
};

DEFINE_OP(
	netdev,
	.help = "change the netdev eth0 or eth1; n picks the address or value",
	.group = "device", .weight = 10,
	.args = { CHOICE_ARG(do, netdev_changes, 0),
		  NUMBER_ARG(eth, 0, 1, 1, 0), NUMBER_ARG(n, 0, 2, 2, 0) },
	.faults = "kmalloc add_gid", .run = run_netdev);

#define CLIENT_ARG \
	NUMBER_ARG(client, 0, NR_EXTRA_CLIENTS - 1, NR_EXTRA_CLIENTS - 1, 0)

DEFINE_OP(
	add_client,
	.help = "register an ib_client that takes a PD and a shared CQ of each device",
	.group = "device", .weight = 4, .args = { CLIENT_ARG },
	.faults = "kmalloc alloc_pd create_cq", .run = run_add_client);

DEFINE_OP(remove_client, .help = "unregister that client", .group = "device",
	  .weight = 4, .args = { CLIENT_ARG }, .run = run_remove_client);

static const char *const port_events[] = { "active", "error", "lid",
					   "pkey",   "gid",   "reregister",
					   NULL };

DEFINE_OP(port_event, .help = "the driver reports a change of its port",
	  .group = "device", .weight = 3,
	  .args = { CHOICE_ARG(type, port_events, 0) },
	  .faults = "kmalloc query_port", .run = run_port_event);

DEFINE_OP(get_gid, .help = "rdma_get_gid_attr()", .group = "device",
	  .weight = 3, .makes = &gid_type,
	  .args = { NUMBER_ARG(index, 0, 3, 16, 0) }, .run = run_get_gid);

DEFINE_OP(put_gid, .help = "read the entry's netdev, and rdma_put_gid_attr()",
	  .group = "device", .weight = 3, .destroys = true,
	  .args = { OBJECT_ARG(gid, gid_type) }, .run = run_put_gid);

DEFINE_OP(
	query_tables,
	.help = "read and search the port's GIDs and P_Keys, and modify the port",
	.group = "device", .weight = 3,
	.args = { NUMBER_ARG(index, 0, 3, 16, 0) }, .faults = "query_port",
	.run = run_query_tables);

DEFINE_OP(find_device,
	  .help = "look a device up by its netdev, query it, and put it",
	  .group = "device", .weight = 3,
	  .args = { NUMBER_ARG(eth, 0, 1, 1, 0) }, .run = run_find_device);
