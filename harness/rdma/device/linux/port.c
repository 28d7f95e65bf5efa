// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* A port's GID and P_Key tables, its events, and the netdevs under it. */
#include <linux/rtnetlink.h>
#include <rdma/ib_cache.h>

#include "kernel/linux/net/netdev.h"
#include "rdma/device/ops.h"
#include "rdma/verbs/client.h"
#include "run/world.h"

#define PORT 1

int run_netdev(struct op_call *call)
{
	return linux_netdev_change(op_number(call, 1), op_number(call, 0),
				   op_number(call, 2));
}

static void unregister_netdevs(void)
{
	for (unsigned int slot = 0; slot < NR_NETDEVS; slot++)
		if (linux_netdev(slot))
			linux_netdev_change(slot, NETDEV_DO_UNREGISTER, 0);
}
DEFINE_WORLD_HOOK(STAGE_UNLOAD, unregister_netdevs);

int run_port_event(struct op_call *call)
{
	static const enum ib_event_type types[] = {
		IB_EVENT_PORT_ACTIVE, IB_EVENT_PORT_ERR,
		IB_EVENT_LID_CHANGE,  IB_EVENT_PKEY_CHANGE,
		IB_EVENT_GID_CHANGE,  IB_EVENT_CLIENT_REREGISTER
	};
	const struct ib_event event = { .device = client_device(call),
					.element.port_num = PORT,
					.event = types[op_number(call, 0)] };

	if (!event.device)
		return OP_SKIPPED;
	ib_dispatch_event(&event);
	return 0;
}

/* The entry may have been deleted, and its netdev may be on its way out. */
static int put_gid(void *object)
{
	const struct ib_gid_attr *attr = object;
	u8 mac[ETH_ALEN];
	u16 vlan;

	if (rdma_protocol_roce(attr->device, PORT))
		rdma_read_gid_l2_fields(attr, &vlan, mac);
	rdma_put_gid_attr(attr);
	return 0;
}

int run_get_gid(struct op_call *call)
{
	struct ib_device *device = client_device(call);
	const struct ib_gid_attr *attr;

	if (!device)
		return OP_SKIPPED;
	attr = rdma_get_gid_attr(device, PORT, op_number(call, 0));
	if (IS_ERR(attr))
		return PTR_ERR(attr);
	op_name(call, attr);
	op_make(call, (void *)attr, put_gid);
	return 0;
}

int run_put_gid(struct op_call *call)
{
	return op_destroy(call);
}

static void search_gids(struct ib_device *device, union ib_gid *gid)
{
	const enum ib_gid_type type = rdma_protocol_roce(device, PORT) ?
					      IB_GID_TYPE_ROCE_UDP_ENCAP :
					      IB_GID_TYPE_IB;
	const struct ib_gid_attr *attr = rdma_find_gid(device, gid, type, NULL);
	u32 port;
	u16 index;

	if (!IS_ERR(attr))
		rdma_put_gid_attr(attr);
	attr = rdma_find_gid_by_port(device, gid, type, PORT, NULL);
	if (!IS_ERR(attr))
		rdma_put_gid_attr(attr);
	ib_find_gid(device, gid, &port, &index);
}

int run_query_tables(struct op_call *call)
{
	struct ib_device_modify device_change = {};
	struct ib_device *device = client_device(call);
	struct ib_port_modify port_change = {};
	const int index = op_number(call, 0);
	struct ib_port_attr attr;
	union ib_gid gid = {};
	u16 pkey = 0, found;

	if (!device)
		return OP_SKIPPED;
	rdma_query_gid(device, PORT, index, &gid);
	search_gids(device, &gid);
	ib_get_cached_pkey(device, PORT, index, &pkey);
	ib_find_cached_pkey(device, PORT, pkey, &found);
	ib_find_pkey(device, PORT, pkey, &found);
	dev_put(ib_get_net_dev_by_params(device, PORT, pkey, &gid, NULL));
	ib_modify_port(device, PORT + (index > 1), 0, &port_change);
	ib_modify_device(device, 0, &device_change);
	return ib_query_port(device, PORT + (index > 2), &attr);
}

int run_find_device(struct op_call *call)
{
	struct ib_device *device;
	struct net_device *netdev;
	struct ib_port_attr attr;
	int ret;

	rtnl_lock();
	netdev = linux_netdev(op_number(call, 0));
	dev_hold(netdev);
	rtnl_unlock();
	if (!netdev)
		return -ENODEV;
	device = ib_device_get_by_netdev(netdev, RDMA_DRIVER_UNKNOWN);
	dev_put(netdev);
	if (!device)
		return -ENODEV;
	ret = ib_query_port(device, PORT, &attr);
	ib_device_put(device);
	return ret;
}
