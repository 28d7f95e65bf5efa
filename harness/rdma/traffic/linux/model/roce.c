// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "rdma/traffic/roce.h"

#include <net/ipv6.h>
#include <rdma/ib_cache.h>

#include "kernel/linux/net/neighbour.h"
#include "kernel/linux/net/netdev.h"
#include "kernel/linux/net/route.h"

#define HOP_LIMIT 64
#define READS_IN_FLIGHT 2
/* The packet sequence numbers wrap round after a few packets. */
#define FIRST_PSN 0xfffffd

/* Address 0 is local, and address 1 is reached over the wire: see route.h. */
static const struct in6_addr addresses[] = {
	[PATH_IPV4] = { .s6_addr = { [10] = 0xff, 0xff, 10, 0, 1, 1 } },
	[PATH_IPV6] = { .s6_addr = { 0xfd, [13] = 1, [15] = 1 } },
	[PATH_LOCAL] = { .s6_addr = { [10] = 0xff, 0xff, 10, 0, 0, 1 } },
};

void roce_bring_up_netdev(void)
{
	linux_netdev_change(0, NETDEV_DO_REGISTER, 0);
	linux_netdev_change(0, NETDEV_DO_UP, 0);
	for (unsigned int n = 0; n < 2; n++) {
		linux_netdev_change(0, NETDEV_DO_TOGGLE_IPV4, n);
		linux_netdev_change(0, NETDEV_DO_TOGGLE_IPV6, n);
	}
}

static int find_gid(struct net_device *netdev, const union ib_gid *gid)
{
	struct ib_device *device = ib_device_get_by_netdev(netdev,
							   RDMA_DRIVER_UNKNOWN);
	const struct ib_gid_attr *attr;
	int index;

	if (!device)
		return -ENODEV;
	attr = rdma_find_gid_by_port(device, gid, IB_GID_TYPE_ROCE_UDP_ENCAP,
				     ROCE_PORT, netdev);
	index = IS_ERR(attr) ? PTR_ERR(attr) : attr->index;
	if (!IS_ERR(attr))
		rdma_put_gid_attr(attr);
	ib_device_put(device);
	return index;
}

int roce_address(struct rdma_ah_attr *address, enum traffic_path path)
{
	struct net_device *netdev;
	union ib_gid gid;
	int index;

	memcpy(&gid, &addresses[path], sizeof(gid));
	rcu_read_lock();
	netdev = route_owner(&addresses[path]);
	dev_hold(netdev);
	rcu_read_unlock();
	if (!netdev)
		return -EADDRNOTAVAIL;

	*address = (struct rdma_ah_attr){ .type = RDMA_AH_ATTR_TYPE_ROCE,
					  .port_num = ROCE_PORT };
	if (path == PATH_LOCAL)
		memcpy(address->roce.dmac, netdev->dev_addr, ETH_ALEN);
	else
		linux_switch_mac(address->roce.dmac);
	index = find_gid(netdev, &gid);
	dev_put(netdev);
	rdma_ah_set_grh(address, &gid, 0, index, HOP_LIMIT, 0);
	return min(index, 0);
}

union ib_gid roce_group(enum traffic_path path, unsigned int n)
{
	if (path == PATH_IPV6)
		return (union ib_gid){ .raw = { 0xff, 0x0e, [15] = n + 1 } };
	return (union ib_gid){ .raw = { [10] = 0xff, 0xff, 239, 0, 0, n + 1 } };
}

static int required_attributes(enum ib_qp_type type, enum ib_qp_state state)
{
	const bool reliable = type == IB_QPT_RC;

	if (state == IB_QPS_INIT)
		return IB_QP_PKEY_INDEX | IB_QP_PORT |
		       (type == IB_QPT_UD ? IB_QP_QKEY : IB_QP_ACCESS_FLAGS);
	if (state == IB_QPS_RTR && type != IB_QPT_UD)
		return IB_QP_AV | IB_QP_PATH_MTU | IB_QP_DEST_QPN |
		       IB_QP_RQ_PSN |
		       (reliable ?
				IB_QP_MAX_DEST_RD_ATOMIC | IB_QP_MIN_RNR_TIMER :
				0);
	if (state == IB_QPS_RTS)
		return IB_QP_SQ_PSN |
		       (reliable ? IB_QP_TIMEOUT | IB_QP_RETRY_CNT |
					   IB_QP_RNR_RETRY |
					   IB_QP_MAX_QP_RD_ATOMIC :
				   0);
	return 0;
}

int roce_transition(struct ib_qp_attr *attr,
		    const struct roce_settings *settings,
		    enum ib_qp_state state, u32 peer)
{
	*attr = (struct ib_qp_attr){
		.qp_state = state,
		.port_num = ROCE_PORT,
		.qkey = ROCE_QKEY,
		.qp_access_flags = REMOTE_ACCESS,
		.ah_attr = settings->address,
		.path_mtu = settings->mtu,
		.dest_qp_num = peer,
		.rq_psn = FIRST_PSN,
		.sq_psn = FIRST_PSN,
		.max_rd_atomic = READS_IN_FLIGHT,
		.max_dest_rd_atomic = READS_IN_FLIGHT,
		.min_rnr_timer = settings->rnr_timer,
		.timeout = settings->timeout,
		.retry_cnt = settings->retries,
		.rnr_retry = settings->retries,
		.en_sqd_async_notify = true,
	};
	return IB_QP_STATE | required_attributes(settings->type, state);
}
