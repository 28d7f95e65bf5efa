// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * Parts of the RDMA core that the files under test call on every path, and
 * that have nothing to do for the simulated device.
 */
#include <rdma/ib_verbs.h>
#include <rdma/lag.h>
#include <rdma/rdma_counter.h>

#include "core_priv.h"

#include "kernel/linux/gap.h"

/* Counters are bound automatically only after a netlink request. */
int rdma_counter_bind_qp_auto(struct ib_qp *qp, u32 port)
{
	return 0;
}

/* So no QP has one. Linux returns this for such a QP. */
#ifdef CQFUZZ_HAVE_COUNTER_PORT
int rdma_counter_unbind_qp(struct ib_qp *qp, u32 port, bool force)
#else
int rdma_counter_unbind_qp(struct ib_qp *qp, bool force)
#endif
{
	return -EINVAL;
}

/* Only rdma_rw_init_mrs(), which is not provided, would fill the pools. */
void rdma_rw_cleanup_mrs(struct ib_qp *qp)
{
}

/* The port is not RoCE, so no address has a bonded netdev. */
void rdma_lag_put_ah_roce_slave(struct net_device *slave)
{
	if (slave)
		gap_reached(__func__);
}

/* There is one network namespace. */
bool rdma_dev_access_netns(const struct ib_device *device,
			   const struct net *net)
{
	return true;
}
