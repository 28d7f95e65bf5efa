// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The device's one port, as the real ib_core wants it described. */
#include <linux/rtnetlink.h>

#include "kernel/linux/net/netdev.h"
#include "rdma/providers/simdev/linux/simdev_linux.h"

#define GID_TABLE_SIZE 8
#define INFINIBAND_GIDS 2
#define DEFAULT_PKEY 0xffff

DECLARE_FAULT_SITE(query_port);
DECLARE_FAULT_SITE(add_gid);
DECLARE_FAULT_SITE(enable_driver);

static bool is_roce(const struct ib_device *ibdev)
{
	return ibdev->ops.add_gid;
}

static int table_size(const struct ib_device *ibdev)
{
	return is_roce(ibdev) ? GID_TABLE_SIZE : INFINIBAND_GIDS;
}

static int simdev_query_port(struct ib_device *ibdev, u32 port,
			     struct ib_port_attr *attr)
{
	if (driver_call_fails(&query_port_fault, ibdev))
		return -EIO;
	attr->state = IB_PORT_ACTIVE;
	attr->gid_tbl_len = table_size(ibdev);
	attr->pkey_tbl_len = 1;
	attr->max_mtu = attr->active_mtu = IB_MTU_1024;
	if (is_roce(ibdev))
		ib_get_eth_speed(ibdev, port, &attr->active_speed,
				 &attr->active_width);
	return 0;
}

static int simdev_port_immutable(struct ib_device *ibdev, u32 port,
				 struct ib_port_immutable *immutable)
{
	immutable->gid_tbl_len = table_size(ibdev);
	immutable->pkey_tbl_len = 1;
	/* With no MAD capability, the MAD layer leaves the device alone. */
	immutable->core_cap_flags =
		is_roce(ibdev) ? RDMA_CORE_CAP_PROT_ROCE |
					 RDMA_CORE_CAP_PROT_ROCE_UDP_ENCAP |
					 RDMA_CORE_CAP_ETH_AH :
				 RDMA_CORE_CAP_PROT_IB | RDMA_CORE_CAP_AF_IB;
	return 0;
}

static int simdev_query_gid(struct ib_device *ibdev, u32 port, int index,
			    union ib_gid *gid)
{
	*gid = (union ib_gid){ .raw = { 0xfe, 0x80, [15] = index + 1 } };
	return 0;
}

static int simdev_query_pkey(struct ib_device *ibdev, u32 port, u16 index,
			     u16 *pkey)
{
	*pkey = DEFAULT_PKEY;
	return 0;
}

static int simdev_enable_driver(struct ib_device *ibdev)
{
	return driver_call_fails(&enable_driver_fault, ibdev) ? -EIO : 0;
}

static void simdev_firmware_version(struct ib_device *ibdev, char *text)
{
	snprintf(text, IB_FW_VERSION_NAME_MAX, "1.0");
}

/* The context stands for a slot of the hardware's table, which must not leak. */
static int simdev_add_gid(const struct ib_gid_attr *attr, void **context)
{
	if (driver_call_fails(&add_gid_fault, attr->device))
		return -EIO;
	*context = kmemdup(&attr->gid, sizeof(attr->gid), GFP_KERNEL);
	return *context ? 0 : -ENOMEM;
}

static int simdev_del_gid(const struct ib_gid_attr *attr, void **context)
{
	driver_call("del_gid", attr->device);
	kfree(*context);
	return 0;
}

static enum rdma_link_layer simdev_link_layer(struct ib_device *ibdev, u32 port)
{
	return is_roce(ibdev) ? IB_LINK_LAYER_ETHERNET :
				IB_LINK_LAYER_INFINIBAND;
}

static const struct ib_device_ops port_ops = {
	.query_port = simdev_query_port,
	.get_port_immutable = simdev_port_immutable,
	.get_link_layer = simdev_link_layer,
	.query_gid = simdev_query_gid,
	.query_pkey = simdev_query_pkey,
	.enable_driver = simdev_enable_driver,
	.get_dev_fw_str = simdev_firmware_version,
};

static const struct ib_device_ops roce_ops = {
	.add_gid = simdev_add_gid,
	.del_gid = simdev_del_gid,
};

void simdev_set_port_ops(struct ib_device *ibdev, bool roce)
{
	ib_set_device_ops(ibdev, &port_ops);
	if (roce)
		ib_set_device_ops(ibdev, &roce_ops);
}

int simdev_attach_netdev(struct ib_device *ibdev)
{
	int ret;

	if (!is_roce(ibdev))
		return 0;
	if (!linux_netdev_change(0, NETDEV_DO_REGISTER, 0)) {
		linux_netdev_change(0, NETDEV_DO_TOGGLE_IPV4, 0);
		linux_netdev_change(0, NETDEV_DO_UP, 0);
	}
	rtnl_lock();
	ret = linux_netdev(0) ?
		      ib_device_set_netdev(ibdev, linux_netdev(0), 1) :
		      -ENODEV;
	rtnl_unlock();
	return ret;
}
