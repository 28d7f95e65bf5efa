/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * What a program knows of an rdma_cm ID, whoever owns it. The record is called an
 * end, as in the end of a connection. It lasts for the whole run, so operations
 * can go on naming an ID that has been destroyed.
 *
 * An end makes its calls through a struct cm_caller. User space's passes on
 * whatever it is asked. The kernel's keeps to rdma_cm's contract, and returns
 * OP_SKIPPED for a call that would break it.
 */
#ifndef CQFUZZ_RDMA_CM_LINUX_END_H
#define CQFUZZ_RDMA_CM_LINUX_END_H

#include <rdma/rdma_cm.h>

#include "rdma/cm/linux/address.h"
#include "sim/sim.h"

#define CM_EVENT(name) BIT(RDMA_CM_EVENT_##name)
/* After one of these, the step that an ID was waiting for will not come. */
#define CM_FINAL_EVENTS                                    \
	(CM_EVENT(ADDR_ERROR) | CM_EVENT(ROUTE_ERROR) |    \
	 CM_EVENT(CONNECT_ERROR) | CM_EVENT(UNREACHABLE) | \
	 CM_EVENT(REJECTED) | CM_EVENT(DISCONNECTED) |     \
	 CM_EVENT(DEVICE_REMOVAL) | CM_EVENT(TIMEWAIT_EXIT))

#define CM_RESOLVE_TIMEOUT_MS 50
/* Several short waits fit into the time for which an operation awaits its maker. */
#define CM_SHORT_WAIT (100 * SIM_MSEC)
/* This outlasts ib_cm's retries, and ends before the task counts as stuck. */
#define CM_LONG_WAIT (85 * SIM_SEC)
/* A QP sends an unanswered message again only this often, to keep runs short. */
#define CM_RETRIES 1

/* What one side of a connection proposes to the other. */
struct cm_offer {
	u8 data_length;
	/* This many RDMA reads may be under way in each direction. */
	u8 depth;
	/* It is 0 for the ID's own QP. */
	u32 qp_number;
};

struct cm_end;

struct cm_membership {
	struct cm_end *end;
	union cm_address group;
	bool send_only;
	/* User space knows it by this number. */
	u32 number;
};

struct cm_caller {
	/* The size of the structure that this caller keeps an end in. */
	size_t size;
	int (*create)(struct cm_end *end);
	int (*bind)(struct cm_end *end, union cm_address *address);
	int (*listen)(struct cm_end *end, int backlog);
	/* @source may be NULL. */
	int (*resolve_addr)(struct cm_end *end, union cm_address *source,
			    union cm_address *destination);
	int (*resolve_route)(struct cm_end *end);
	int (*set_option)(struct cm_end *end, enum cm_option option, int value);
	int (*create_qp)(struct cm_end *end);
	int (*destroy_qp)(struct cm_end *end);
	int (*init_qp_attr)(struct cm_end *end, enum ib_qp_state state);
	int (*connect)(struct cm_end *end, const struct cm_offer *offer);
	int (*accept)(struct cm_end *end, const struct cm_offer *offer);
	int (*reject)(struct cm_end *end, u8 data_length);
	int (*notify)(struct cm_end *end, enum ib_event_type event);
	int (*disconnect)(struct cm_end *end);
	int (*join)(struct cm_membership *membership);
	int (*leave)(struct cm_membership *membership);
	int (*destroy)(struct cm_end *end);
	/*
	 * Returns true once any end may have had an event, or false after
	 * @timeout nanoseconds. Without @read, user space leaves it in the file.
	 */
	bool (*wait)(struct cm_end *end, u64 timeout, bool read);
};

extern const struct cm_caller cm_kernel_caller, cm_user_caller;

struct cm_end {
	const struct cm_caller *caller;
	/* Ends count from 1, and are listed from the oldest on. */
	unsigned int serial;
	struct cm_end *next;

	enum cm_space space;
	/* User space writes its commands to this descriptor. */
	int file;
	/* These two tell a kernel consumer's handler how to behave. */
	enum cm_on_request on_request;
	bool destroy_on_end;

	/* A client reaches it at this address, once it is bound. */
	bool is_bound;
	enum cm_host host;
	unsigned int port;

	/* Each bit is a type of event that it has had. */
	unsigned long events;
	unsigned int nr_events;

	/* A listener made it for a request, and an operation has taken that. */
	bool is_server, is_taken;
	/* Either may be NULL. */
	struct cm_end *listener, *peer;
};

/* Returns a new end, which has no ID yet. */
struct cm_end *cm_end_new(const struct cm_caller *caller);
/* Returns the end of a request that @listener has received. */
struct cm_end *cm_end_new_server(struct cm_end *listener);
struct cm_end *cm_oldest_end(void);

enum rdma_ucm_port_space cm_port_space(const struct cm_end *end);
enum ib_qp_type cm_qp_type(const struct cm_end *end);

/* Each wakes the waiters. The second hands @server over to the operations. */
void cm_note_event(struct cm_end *end, enum rdma_cm_event_type event);
void cm_note_request(struct cm_end *server, struct cm_end *listener);
/* This counts the events of all ends, and is the channel that waiters sleep on. */
const unsigned int *cm_event_counter(void);

/* Waits a short while for one of @events. Returns 0 or an errno. */
int cm_await(struct cm_end *end, unsigned long events);
/* Waits a short while for a request that nobody has taken. May return NULL. */
struct cm_end *cm_take_request(struct cm_end *listener);

static inline struct cm_end *cm_end_arg(const struct op_call *call,
					unsigned int arg)
{
	return (struct cm_end *)op_handle(call, arg);
}

/* Completes a connection whose reply user space has received. */
int cm_user_establish(struct cm_end *end);

#endif
