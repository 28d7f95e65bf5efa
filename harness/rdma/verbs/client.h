/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* The ib_client that all the kernel consumers belong to. */
#ifndef CQFUZZ_RDMA_VERBS_CLIENT_H
#define CQFUZZ_RDMA_VERBS_CLIENT_H

#include <rdma/ib_verbs.h>

#include "run/op.h"

extern const struct object_type pd_type, mr_type, srq_type;

/* The device stays until the operation ends. Returns NULL once it is going. */
struct ib_device *client_device(struct op_call *call);

/* Returns the PD that the client made for itself, on the same terms. */
struct ib_pd *client_own_pd(struct op_call *call);

/* Shares the optional argument @arg, or else gives the client's own PD. */
struct ib_pd *client_pd(struct op_call *call, unsigned int arg);

#endif
