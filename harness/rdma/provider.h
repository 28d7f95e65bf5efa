/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * A provider is an RDMA driver together with what lies under it: an adapter, its
 * firmware, or a network. A program picks one with "device provider=NAME".
 *
 * Operations reach the driver through the RDMA core, as real consumers do. For
 * all that happens outside the kernel, such as a peer that sends or an adapter
 * that breaks, they call the members of struct provider. So an operation runs
 * over any provider, and includes no provider's headers.
 */
#ifndef CQFUZZ_RDMA_PROVIDER_H
#define CQFUZZ_RDMA_PROVIDER_H

#include <rdma/ib_verbs.h>

#include "base/types.h"

/* Every provider can make a CQ of this size, and programs ask for no more. */
#define PROVIDER_MAX_CQE 1024

/* The events that user space can get for an object of its own. */
enum user_event {
	USER_EVENT_COMPLETION,
	USER_EVENT_CQ_ERROR,
	USER_EVENT_QP_FATAL,
	USER_EVENT_LAST_WQE,
	USER_EVENT_SRQ_LIMIT,
};

/*
 * A driver's own commands for user space, after mlx5's DEVX. They make
 * dependencies that only the firmware knows, so that the core cannot tell in
 * which order to destroy.
 */
enum devx_method {
	/* Makes a devx object, and returns its handle. */
	DEVX_CREATE,
	DEVX_DESTROY,
	/* Each makes the devx object @handle depend on @parent. */
	DEVX_USE_DEVX,
	DEVX_USE_PD,
	DEVX_USE_CQ,
	DEVX_USE_MR,
	/* Binds the window @handle to the region @parent. */
	DEVX_BIND_MW,
};

struct devx_request {
	enum devx_method method;
	u32 handle;
	u32 parent;
};

/* A program's "udata" argument says which driver data a command carries. */
enum udata_mode {
	/* It carries the least that the driver accepts, as an old library's does. */
	UDATA_LEAST,
	UDATA_USUAL,
	/* It asks for a feature that the driver does not know. */
	UDATA_UNKNOWN,
};

/* This is the part of a command that only the driver and its library know. */
struct driver_data {
	/* Each size is a multiple of 8. */
	u16 in_size, out_size;
	u64 in[8], out[12];
};

/* User space can pass these to mmap(). A @size of 0 means that it cannot. */
struct driver_mapping {
	u64 offset;
	u32 size;
	/* This is the device's own number for the object, if the driver tells it. */
	u32 number;
};

struct file;
struct user_call;
struct user_library;

struct provider {
	const char *name;
	/* User space has to give this in each ioctl(). */
	enum rdma_driver_id driver_id;
	/* Brings the device up and registers it, before any task starts. */
	void (*probe)(void);
	/* Takes it away under its users. Returns OP_SKIPPED if it has gone. */
	int (*remove)(void);
	/* Makes the new QP @qp ready to send to its peer. Returns 0 or an errno. */
	int (*connect)(struct ib_qp *qp);
	/*
	 * The peer of a QP sends @count messages, the last one solicited. Each
	 * takes a posted receive. Returns false if the QP is in error.
	 */
	bool (*peer_sends)(unsigned int qp_number, unsigned int count);
	/* Waits until all work that can complete has its entry in a CQ. */
	void (*wait_idle)(void);
	/*
	 * Raises an event on user space's @nth live object of the kind that
	 * @type is about, counting round. Returns false if there is none.
	 */
	bool (*raise_event)(enum user_event type, unsigned int nth);
	/* Every QP fails, and nothing can be created any more. */
	void (*fatal_error)(void);
	/* The running task is back in user space, which now knows what it made. */
	void (*call_returned)(void);
	/* Stands in for ioctl() on a uverbs file. Returns 0, a handle or an errno. It may be NULL. */
	int (*devx_command)(struct file *filp,
			    const struct devx_request *request);
	/* Does the same through a real ioctl(). It is NULL where there is none. */
	int (*devx_method)(struct user_call *user,
			   const struct devx_request *request);
	/*
	 * These two play the driver's library in user space. @command is the
	 * number of the write() command, even if ioctl() carries it. The first
	 * fills in the zeroed @data, and the second reads the driver's answer.
	 */
	void (*prepare_udata)(u32 command, enum udata_mode mode,
			      struct driver_data *data);
	struct driver_mapping (*find_mapping)(u32 command,
					      const struct driver_data *data);

	/* The rest are for providers with a network, and may be NULL. */

	/*
	 * These two are needed if the peer is a real QP. The first gets the peer
	 * ready for @count more messages. The second destroys a connected QP,
	 * and then its peer.
	 */
	void (*peer_receives)(unsigned int qp_number, unsigned int count);
	int (*destroy_connected)(struct ib_qp *qp);
	/*
	 * These two are needed if only a connection manager can connect QPs, as
	 * in iWARP. The first connects two QPs of @device to each other, and
	 * returns the connection or an error pointer. The second ends it.
	 */
	void *(*join_qps)(struct ib_device *device, u32 client, u32 server,
			  bool ipv6);
	void (*part_qps)(void *connection);
	/* This is how user space drives the queues that it has mapped. */
	const struct user_library *library;
};

#define DEFINE_PROVIDER(id, ...)                                      \
	static const struct provider id##_provider = { .name = #id,   \
						       __VA_ARGS__ }; \
	TABLE_ADD(cqfuzz_providers, id##_provider)

/* The provider of the program that is running. */
const struct provider *provider(void);

#endif
