/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* A QP whose requests are all entered in the completion audit. */
#ifndef CQFUZZ_RDMA_VERBS_ENDPOINT_H
#define CQFUZZ_RDMA_VERBS_ENDPOINT_H

#include <linux/mutex.h>
#include <rdma/ib_verbs.h>

#include "rdma/provider.h"
#include "rdma/completion_audit.h"

enum qp_queue {
	QP_SEND,
	QP_RECV,
	NR_QP_QUEUES,
};

/* This is one consumer's use of a CQ. */
struct cq_user {
	struct ib_cq *cq;
	/* It may fill this many entries. */
	unsigned int size;
	struct audit_cq *audit;
	/* Like a real consumer's, this counts on there being one poller. */
	unsigned long completions;
};

struct shared_queue {
	struct ib_srq *srq;
	/* This keeps each receive next to the message that takes it. */
	struct mutex lock;
	/* A message was dropped, so a receive for another QP heads the queue. */
	bool out_of_step;
};

struct endpoint {
	/* The caller sets these two. @shared may be NULL. */
	struct cq_user *users[NR_QP_QUEUES];
	struct shared_queue *shared;

	struct ib_qp *qp;
	struct audit_queue *queues[NR_QP_QUEUES];
};

enum signalling {
	SIGNAL_ALL,
	SIGNAL_LAST,
	SIGNAL_NONE,
};

extern const char *const signalling_names[];

enum peer {
	PEER_SENDS,
	PEER_SILENT,
};

extern const char *const peer_names[];

/* The caller serialises all of these on one endpoint. */

int endpoint_open(struct endpoint *endpoint, struct ib_pd *pd);
/* Each posts up to @count, and returns how many, an errno or OP_SKIPPED. */
int endpoint_send(struct endpoint *endpoint, unsigned int count,
		  enum signalling signalling);
int endpoint_receive(struct endpoint *endpoint, unsigned int count,
		     enum peer peer);
/* Moves the QP to the error state. */
int endpoint_fail(struct endpoint *endpoint);
/* Its requests stay valid, since a poller may hold some that it has taken. */
int endpoint_close(struct endpoint *endpoint);

#endif
