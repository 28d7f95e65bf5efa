/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* The socket addresses that the arguments of operations stand for. */
#ifndef CQFUZZ_RDMA_CM_LINUX_ADDRESS_H
#define CQFUZZ_RDMA_CM_LINUX_ADDRESS_H

#include <linux/in.h>
#include <linux/in6.h>
#include <rdma/ib.h>

#include "rdma/cm/ops.h"

union cm_address {
	struct sockaddr any;
	struct sockaddr_in ipv4;
	struct sockaddr_in6 ipv6;
	struct sockaddr_ib ib;
	struct sockaddr_storage storage;
};

/* A @port of 0 stays 0, and the others count from a base above 1024. */
union cm_address cm_address(enum cm_host host, unsigned int port,
			    unsigned int flow);
union cm_address cm_group_address(enum cm_group group);

#endif
