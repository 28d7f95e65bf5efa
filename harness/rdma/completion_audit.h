/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The completion audit: what a consumer has posted, and what it is owed. It
 * finds completions that are lost, doubled, out of order, in the wrong context,
 * run by two pollers at once, or late for their CQ's destroy. It also counts
 * room, so that a consumer never overruns a queue.
 *
 * Its records last for the whole run, and order memory only where stated.
 */
#ifndef CQFUZZ_RDMA_COMPLETION_AUDIT_H
#define CQFUZZ_RDMA_COMPLETION_AUDIT_H

#include "base/types.h"

/* Where a CQ's callbacks belong. */
enum audit_poller {
	AUDIT_DIRECT,
	AUDIT_SOFTIRQ,
	AUDIT_WORKER,
	/* While it moves from one to another. */
	AUDIT_ANYWHERE,
};

struct audit_cq;
struct audit_queue;
struct audit_request;

/* @object is what findings are about. */
struct audit_cq *audit_open_cq(const void *object, unsigned int size,
			       enum audit_poller context);
void audit_move_cq(struct audit_cq *cq, enum audit_poller context);
enum audit_poller audit_cq_context(const struct audit_cq *cq);
void audit_resize_cq(struct audit_cq *cq, unsigned int size);
/* The most entries that can be in the ring, or on their way to it. */
unsigned int audit_cq_used(const struct audit_cq *cq);
/* The destroy call has returned. */
void audit_close_cq(struct audit_cq *cq);

/*
 * Around a consumer's own poll. Polls that do not overlap are ordered. One that
 * may overlap another poller gives up the CQ's order for good.
 */
void audit_begin_poll(struct audit_cq *cq);
void audit_end_poll(struct audit_cq *cq);
bool audit_is_ordered(const struct audit_cq *cq);

struct audit_queue *audit_open_queue(struct audit_cq *cq, unsigned int depth);
/* How many more requests fit both the queue and its CQ. */
unsigned int audit_room(const struct audit_queue *queue);
/* Holds back, or with -1 gives back, a slot for a request that is not listed. */
void audit_reserve(struct audit_queue *queue, int count);
/* The QP is destroyed. What was pending may still complete, or never. */
void audit_close_queue(struct audit_queue *queue);

/* Call it before the real post. One actor at a time posts to a queue. */
struct audit_request *audit_post(struct audit_queue *queue, bool signalled);
/* The real post of the newest @count failed. */
void audit_cancel(struct audit_queue *queue, unsigned int count);
/* The newest @count may complete, but are never owed a completion. */
void audit_waive(struct audit_queue *queue, unsigned int count);
/* The next @count requests that were not yet due are now owed a completion. */
void audit_expect(struct audit_queue *queue, unsigned int count);
/* The QP is in error: all that is or will be posted is owed one. */
void audit_expect_all(struct audit_queue *queue);
/* The consumer's callback. The last few have a scheduling point inside. */
void audit_complete(struct audit_request *request, bool success);

/* Signalled requests that are due, and have not completed. */
bool audit_is_owed(const struct audit_queue *queue);
/* Until nothing is owed. Their callbacks happen before it returns. */
void audit_wait(struct audit_queue *queue);
void audit_wait_cq(const struct audit_cq *cq);
/* Fails the run if anything is owed; @when completes "still owed ...". */
void audit_check_settled(const struct audit_queue *queue, const char *when);
/* Nothing can run any more: no CQ with interrupts may be owed anything. */
void audit_check_at_rest(void);

#endif
