/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* CQs that the core polls: from ib_alloc_cq(), or lent by the shared pool. */
#ifndef CQFUZZ_RDMA_VERBS_CQ_H
#define CQFUZZ_RDMA_VERBS_CQ_H

#include "rdma/verbs/endpoint.h"
#include "run/op.h"

struct consumer_cq {
	struct cq_user user;
	/* It outlives this consumer, and others use it too. */
	bool pooled;
};

extern const struct object_type cq_type;

#define to_consumer_cq(cq_user) container_of(cq_user, struct consumer_cq, user)

static inline bool cq_is_direct(const struct cq_user *user)
{
	return audit_cq_context(user->audit) == AUDIT_DIRECT;
}

bool cq_has_room_for_drain(const struct cq_user *user);

/* Waits until nothing is owed to @queue, and polls a direct CQ meanwhile. */
void cq_wait(struct cq_user *user, struct audit_queue *queue);

#endif
