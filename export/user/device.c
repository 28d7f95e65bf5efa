// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* What an administrator does to devices and netdevs. */
#include "base.h"

/* These are the devices as they registered, and the driver of both. */
static const char *devices[8] = { "test0", "test1" };
static const char *driver;

static int add_link(const char *type)
{
	driver = type;
	shell("ip link set lo up; ip link add repro0 type dummy && ip link set repro0 address 02:00:00:00:00:01 up &&"
	      "for a in 10.0.0.1 10.0.1.1 fd00::1 fd00::1:1; do ip address add $a/8 dev repro0; done");
	return shell("rdma link add %s type %s netdev repro0", devices[0],
		     type);
}

static void remove_links(void)
{
	shell("exec 2>/dev/null; for name in $(ls /sys/class/infiniband); do rdma link delete $name; done;"
	      "ip link delete repro0; ip link delete repro1");
}

static int op_unplug(void)
{
	return shell("rdma link delete %s 2>/dev/null", devices[0]);
}

/* A fault may have cost some client the device, so it is added anew. */
static int add_link_twice(const char *type)
{
	add_link(type);
	op_unplug();
	return add_link(type);
}

enum {
	DO_REGISTER = 100,
	DO_UNREGISTER,
	DO_UP,
	DO_DOWN,
	DO_TOGGLE_IPV4,
	DO_TOGGLE_IPV6,
	DO_SET_MAC,
	DO_SET_MTU,
};

static int toggle_address(int eth, const char *prefix, int n, char separator)
{
	char address[64];

	snprintf(address, sizeof(address), "%s%d%c%d/8 dev repro%d", prefix, n,
		 separator, eth + 1, eth);
	return shell("ip address delete %s 2>/dev/null || ip address add %s",
		     address, address);
}

static int op_netdev(int do_, int eth, int n)
{
	static const int mtus[] = { 68, 1500, 9000 };

	switch (do_) {
	case DO_REGISTER:
		return shell("ip link add repro%d type dummy", eth);
	case DO_UNREGISTER:
		return shell("ip link delete repro%d", eth);
	case DO_TOGGLE_IPV4:
		return toggle_address(eth, "10.0.", n, '.');
	case DO_TOGGLE_IPV6:
		return toggle_address(eth, "fd00::", n, ':');
	case DO_SET_MAC:
		return shell(
			"ip link set repro%d address 02:00:00:00:%02d:%02d",
			eth, n, eth + 1);
	case DO_SET_MTU:
		return shell("ip link set repro%d mtu %d", eth, mtus[n]);
	default:
		return shell("ip link set repro%d %s", eth,
			     do_ == DO_UP ? "up" : "down");
	}
}

/* The nearest thing to an adapter that breaks is a link that goes down. */
static int op_fatal_error(void)
{
	op_netdev(DO_DOWN, 0, 0);
	return 0;
}

enum {
	DO_ADD = 200,
	DO_DELETE,
};

static int op_rdma_link(int dev, int do_)
{
	if (do_ == DO_DELETE)
		return shell("rdma link delete %s", devices[dev] ?: "none");
	shell("ip link add repro1 type dummy 2>/dev/null && ip link set repro1 up");
	return shell("rdma link add %s type %s netdev repro1", devices[1],
		     driver);
}

static int op_rdma_rename(int dev, int name)
{
	static const char *const names[] = { "east", "west", "simdev0", "''" };
	const int ret = shell("rdma dev set %s name %s", devices[dev] ?: "none",
			      names[name]);

	if (!ret)
		devices[dev] = names[name];
	return ret;
}

/* Each has the words of a query, and the filter that picks one object. */
#define WHAT_QP ((const char *[]){ "resource show qp link", "lqpn" })

#define WHAT_CQ ((const char *[]){ "resource show cq dev", "cqn" })

#define WHAT_PD ((const char *[]){ "resource show pd dev", "pdn" })

#define WHAT_MR ((const char *[]){ "resource show mr dev", "mrn" })

#define WHAT_SRQ ((const char *[]){ "resource show srq dev", "srqn" })

#define WHAT_CONTEXT ((const char *[]){ "resource show ctx dev", "ctxn" })

#define WHAT_CM_ID ((const char *[]){ "resource show cm_id link", "cm-idn" })

#define WHAT_SUMMARY ((const char *[]){ "resource show", NULL })

#define WHAT_DEVICE ((const char *[]){ "dev show", NULL })

#define WHAT_PORT ((const char *[]){ "link show", NULL })

static int op_rdma_show(int dev, const char *const *what, int id)
{
	const char *device = devices[dev] ?: "none";

	if (id < 0 || !what[1])
		return shell("rdma %s %s >/dev/null", what[0], device);
	return shell("rdma %s %s %s %d >/dev/null", what[0], device, what[1],
		     id);
}

static int op_rdma_resources(int dev)
{
	return shell(
		"for kind in qp cq pd mr srq ctx cm_id; do rdma resource show $kind; done >/dev/null");
}

static int op_cycle_cpu(int skip)
{
	return shell(
		"cd /sys/devices/system/cpu/cpu%d && echo 0 >online && echo 1 >online",
		1 + skip);
}
