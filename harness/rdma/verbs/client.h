/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* The ib_client that all the kernel consumers belong to. */
#ifndef CQFUZZ_RDMA_VERBS_CLIENT_H
#define CQFUZZ_RDMA_VERBS_CLIENT_H

#include <rdma/ib_verbs.h>

#include "run/op.h"

extern const struct object_type pd_type;

/* It stays until the operation ends. NULL once it is being removed. */
struct ib_device *client_device(struct op_call *call);

/* Shares the optional argument @arg, or else gives the client's own PD. */
struct ib_pd *client_pd(struct op_call *call, unsigned int arg);

#endif
