/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * What a driver's library does in user space: it keeps work requests and
 * completions in queues that it has mapped. The operations send the commands and
 * map the queues. A provider's struct user_library knows what is in them.
 */
#ifndef CQFUZZ_RDMA_TRAFFIC_LIBRARY_H
#define CQFUZZ_RDMA_TRAFFIC_LIBRARY_H

#include <rdma/ib_verbs.h>

#include "rdma/provider.h"
#include "rdma/traffic/ops.h"

#define MAX_SEGMENTS 2

/* A receive has only the first three members. */
struct work_request {
	u64 id;
	unsigned int nr_segments;
	struct ib_sge segments[MAX_SEGMENTS];

	enum ib_wr_opcode opcode;
	int flags;
	/* For a bind, these give the range, and the key that the window has now. */
	u64 remote_address;
	u32 length, rkey;
	/* A bind gives the window this key and access. Its region's is in @segments. */
	u32 new_key;
	int access;
	/* A datagram goes to the address handle @ah, which the driver calls @ah_number. */
	enum pair_part ah;
	u32 ah_number, remote_qp, qkey;
};

enum user_queue {
	QUEUE_SEND,
	QUEUE_RECEIVE,
	QUEUE_COMPLETION,
};

struct user_library {
	/* Each of these two reads the driver's answer to a command. */
	struct driver_mapping (*find_queue)(u32 command, enum user_queue queue,
					    const struct driver_data *data);
	u32 (*find_ah_number)(const struct driver_data *data);
	/* These return false if the queue is full, or empty. None is a point. */
	bool (*push_send)(void *queue, const struct work_request *request);
	bool (*push_receive)(void *queue, const struct work_request *request);
	bool (*pop_completion)(void *queue, u64 *id);
};

#endif
