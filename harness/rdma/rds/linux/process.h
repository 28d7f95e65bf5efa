/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* What the process knows of its sockets and regions. It lasts for the whole run. */
#ifndef CQFUZZ_RDMA_RDS_LINUX_PROCESS_H
#define CQFUZZ_RDMA_RDS_LINUX_PROCESS_H

#include <linux/in.h>
#include <linux/in6.h>
#include <linux/rds.h>

#include "rdma/rds/linux/socket.h"
#include "rdma/rds/ops.h"

/*
 * A receiver without pages has its sender retry for ever, and a real one would get them
 * in the end. So a run sends no more than would fit in this many, if nothing were read.
 */
#define PAGES_FOR_MESSAGES 1024

/* A region has its socket's descriptor and address. */
struct rds_handle {
	int fd;
	union rds_address {
		struct sockaddr_in ipv4;
		struct sockaddr_in6 ipv6;
	} address;
	int address_size;
	/* A socket has none. */
	rds_rdma_cookie_t cookie;
};

static inline struct rds_handle *rds_arg(const struct op_call *call,
					 unsigned int arg)
{
	return (struct rds_handle *)op_handle(call, arg);
}

/* Returns the handle in the optional @arg, or else that in the first argument. */
static inline struct rds_handle *rds_arg_or_own(const struct op_call *call,
						unsigned int arg)
{
	return rds_arg(call, op_has(call, arg) ? arg : 0);
}

/* This is setsockopt(), on the socket of the first argument. */
int rds_set_option(const struct op_call *call, int name, void *value,
		   unsigned int size);

#endif
