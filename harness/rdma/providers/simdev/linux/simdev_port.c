// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The device's one port, as the real ib_core wants it described. */
#include "rdma/providers/simdev/simdev.h"

#define GID_TABLE_SIZE 2
#define DEFAULT_PKEY 0xffff

DEFINE_FAULT_SITE(query_port, "the driver cannot read a port's state");

static int simdev_query_port(struct ib_device *ibdev, u32 port,
			     struct ib_port_attr *attr)
{
	if (driver_call_fails(&query_port_fault, ibdev))
		return -EIO;
	attr->state = IB_PORT_ACTIVE;
	attr->gid_tbl_len = GID_TABLE_SIZE;
	attr->pkey_tbl_len = 1;
	return 0;
}

static int simdev_port_immutable(struct ib_device *ibdev, u32 port,
				 struct ib_port_immutable *immutable)
{
	immutable->gid_tbl_len = GID_TABLE_SIZE;
	immutable->pkey_tbl_len = 1;
	immutable->core_cap_flags = RDMA_CORE_CAP_PROT_IB | RDMA_CORE_CAP_AF_IB;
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

static const struct ib_device_ops port_ops = {
	.query_port = simdev_query_port,
	.get_port_immutable = simdev_port_immutable,
	.query_gid = simdev_query_gid,
	.query_pkey = simdev_query_pkey,
};

void simdev_set_port_ops(struct ib_device *ibdev)
{
	ib_set_device_ops(ibdev, &port_ops);
}
