/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* What depends on the driver, for rxe. siw.h has the same names. */
#include "base.h"

#include <linux/inet.h>
#include <rdma/ib_cache.h>

/* A RoCE QP is told of its peer by its attributes, all of which count. */
#define OWN_ATTRIBUTES (~0)
#define LAST_OWN_STATE IB_QPS_RTS
#define JOIN_QPS(a, b, ipv6) 0

static int find_address(int path, struct rdma_ah_attr *address)
{
	static const char *const hosts[] = { "::ffff:10.0.1.1", "fd00::1:1",
					     "::ffff:10.0.0.1" };
	const struct ib_gid_attr *entry;
	union ib_gid gid;

	in6_pton(hosts[path], -1, gid.raw, -1, NULL);
	entry = rdma_find_gid_by_port(device, &gid, IB_GID_TYPE_ROCE_UDP_ENCAP,
				      1, NULL);
	if (IS_ERR(entry))
		return -EADDRNOTAVAIL;
	*address = (struct rdma_ah_attr){ .type = RDMA_AH_ATTR_TYPE_ROCE,
					  .port_num = 1 };
	rdma_read_gid_l2_fields(entry, NULL, address->roce.dmac);
	rdma_ah_set_grh(address, &gid, 0, entry->index, 64, 0);
	rdma_put_gid_attr(entry);
	return 0;
}

#define PART_QPS(qp) ((void)0)
