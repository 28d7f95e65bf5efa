/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * What reaches the adapter without passing through the kernel: the network,
 * user space's own doorbells, and bad luck. Consumers play these parts. None
 * of these is a scheduling point, unless it says that it waits.
 */
#ifndef CQFUZZ_SIMDEV_ADAPTER_OUTSIDE_H
#define CQFUZZ_SIMDEV_ADAPTER_OUTSIDE_H

#include "rdma/providers/simdev/adapter/adapter.h"

/*
 * The peer of a QP sends @count messages, the last one solicited. Each takes a
 * posted receive. Returns false if the QP is in error, and so drops them.
 */
bool adapter_peer_sends(unsigned int qp_number, unsigned int count);

/*
 * Raises an event on one of user space's live objects of the kind that @type
 * is about: the @nth, counting round. For HW_EVENT_COMPLETION, user space arms
 * the CQ, posts and polls by itself. Returns false if there is no such object.
 */
bool adapter_user_event(enum hw_event_type type, unsigned int nth);

/* The running task is back in user space, which now knows what it made. */
void adapter_call_returned(void);

/* Every QP fails, and nothing can be created any more. */
void adapter_fatal_error(void);

/* Waits until all work that can complete has its entry in a ring. */
void adapter_wait_idle(void);

#endif
