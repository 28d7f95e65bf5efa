/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Connecting QPs over RoCE without a connection manager: the addresses of eth0,
 * and the attributes of each state. Both ends of a connection are on one device.
 */
#ifndef CQFUZZ_RDMA_TRAFFIC_ROCE_H
#define CQFUZZ_RDMA_TRAFFIC_ROCE_H

#include <rdma/ib_verbs.h>

#include "rdma/traffic/ops.h"

#define ROCE_PORT 1
#define ROCE_QKEY 0x11223344

#ifdef CQFUZZ_HAVE_FLUSH
#define ACCESS_FLUSH IB_ACCESS_FLUSH_GLOBAL
#else
#define ACCESS_FLUSH 0
#endif
#define REMOTE_ACCESS                                     \
	(IB_ACCESS_REMOTE_READ | IB_ACCESS_REMOTE_WRITE | \
	 IB_ACCESS_REMOTE_ATOMIC | ACCESS_FLUSH)

struct roce_settings {
	enum ib_qp_type type;
	struct rdma_ah_attr address;
	enum ib_mtu mtu;
	/* These have the encodings of struct ib_qp_attr. */
	u8 timeout, retries, rnr_timer;
};

/* Registers eth0, brings it up and gives it the addresses of every path. */
void roce_bring_up_netdev(void);

/* Fills in @address for @path. Returns an errno if the port has no such GID now. */
int roce_address(struct rdma_ah_attr *address, enum traffic_path path);
/* Returns the GID of multicast group @n, in the IP version of @path. */
union ib_gid roce_group(enum traffic_path path, unsigned int n);

/*
 * Fills in @attr for the move to @state, from the state before it. @peer is the
 * number of the QP at the other end. Returns the attribute mask.
 */
int roce_transition(struct ib_qp_attr *attr,
		    const struct roce_settings *settings,
		    enum ib_qp_state state, u32 peer);

#endif
