/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The simulated hardware, as a driver sees it: firmware commands, doorbells,
 * completion rings and event queues. It works as ACTOR_ADAPTER.
 *
 * Each command and doorbell is one scheduling point, and none sleeps. Using a
 * destroyed object is a finding. Memory is ordered from a doorbell to whoever
 * reads the entry or event that it led to, and in no other way.
 */
#ifndef CQFUZZ_SIMDEV_ADAPTER_ADAPTER_H
#define CQFUZZ_SIMDEV_ADAPTER_ADAPTER_H

#include "base/types.h"

/* In a run, each kind's numbers are below this. None is 0 or used twice. */
#define HW_MAX_OBJECTS 128
#define HW_MAX_CQE 1024
#define HW_MAX_WQE 2048
#define HW_MAX_PARENTS 4
/* Vector n is interrupt n, on CPU n. This one also has the other events. */
#define HW_ASYNC_VECTOR 0

enum hw_kind {
	HW_CONTEXT,
	HW_PD,
	HW_CQ,
	HW_QP,
	HW_SRQ,
	HW_MR,
	HW_MW,
	HW_DEVX,
	HW_AH,
	HW_XRCD,
	HW_WQ,
	HW_WQ_TABLE,
	HW_FLOW,
	HW_COUNTERS,
	HW_DM,
	HW_DMA_HANDLE,
	HW_COMPLETION_COUNTER,
	NR_HW_KINDS,
};

struct hw_object;

/* Firmware objects */

struct hw_attr {
	enum hw_kind kind;
	/* Reports name this structure of the driver, whose leak may be excused. */
	const void *owner;
	/* It is made for user space, which may do anything with it. */
	bool user;
	/* Destroying one of these parents first is a finding. Any may be NULL. */
	struct hw_object *pd, *send_cq, *recv_cq, *srq;
	struct hw_object *others[HW_MAX_PARENTS];
	/* A CQ has this ring, which starts zeroed. */
	struct hw_cqe *ring;
	unsigned int vector;
	/* A CQ, an SRQ or each queue of a QP has this many entries. */
	unsigned int size;
	/* A QP's entries carry this back. */
	void *qp_context;
};

/* Returns 0, -ENOSPC, or -EIO after a fatal error. */
int adapter_create(const struct hw_attr *attr, struct hw_object **object);
/* Returns 0, or -EBUSY while adapter_depend() holds @object. */
int adapter_destroy(struct hw_object *object);
unsigned int adapter_number(const struct hw_object *object);
/* This command reads or changes something that the model does not keep. */
void adapter_command(const struct hw_object *object);
/* Checks that @object, which a call refers to, is there. It is not a point. */
void adapter_refer_to(const struct hw_object *object);
/* Moves a memory region to another PD. */
void adapter_change_pd(struct hw_object *mr, struct hw_object *pd);

/*
 * Adds a dependency that only the firmware knows, such as that of a window on
 * the region that it is bound to. It lasts as long as @child. Returns 0, or
 * -EINVAL if it would make a cycle or exceed HW_MAX_PARENTS.
 */
int adapter_depend(struct hw_object *child, struct hw_object *parent);

/*
 * An injected fault failed the destroy of @object. If it stays for good, then
 * it, what it pins and their owners' memory are no leak.
 */
void adapter_excuse(struct hw_object *object);
/* Returns how many kinds of object are left that adapter_excuse() covers. */
unsigned int adapter_excused_kinds(void);

/* Work queues */

enum hw_queue {
	HW_SEND,
	HW_RECV,
	NR_HW_QUEUES,
};

/*
 * Writes a request to a QP, or to the HW_RECV of an SRQ. This is no point, as
 * nothing happens until the doorbell. Returns 0, or -ENOMEM if the queue is full.
 */
int adapter_write_wqe(struct hw_object *object, enum hw_queue queue,
		      uint64_t wr_id, bool signalled);
void adapter_ring_doorbell(struct hw_object *object, enum hw_queue queue);
/* All that is or will be posted to @qp is flushed. */
void adapter_fail_qp(struct hw_object *qp);

/* The values are those of the InfiniBand specification and enum ib_qp_state. */
enum hw_qp_state {
	HW_QP_RESET,
	HW_QP_INIT,
	HW_QP_RTR,
	HW_QP_RTS,
	HW_QP_SQD,
	HW_QP_SQE,
	HW_QP_ERROR,
};

/* This is not a point. The adapter itself may move a QP to HW_QP_ERROR. */
enum hw_qp_state adapter_qp_state(const struct hw_object *qp);
/* Returns 0, or -EINVAL if the specification has no such transition. */
int adapter_move_qp(struct hw_object *qp, enum hw_qp_state to);
/* Records a state that has no effect, unless @qp is in error. It is no point. */
void adapter_note_qp_state(struct hw_object *qp, enum hw_qp_state state);

/* Completion queues */

struct hw_cqe {
	uint64_t wr_id;
	void *qp_context;
	uint16_t qp_number;
	uint8_t queue;
	bool flushed;
	/* Entry i is in slot i % size, and is there once this is hw_owner(). */
	bool owner;
};

static inline bool hw_owner(unsigned int index, unsigned int size)
{
	return !(index / size % 2);
}

enum hw_arm {
	HW_UNARMED,
	HW_ARM_SOLICITED,
	HW_ARM_NEXT,
};

/* Orders the read of an entry's owner bit before the rest. It is no point. */
void adapter_read_barrier(const struct hw_cqe *cqe);
/* Gives @count slots back. Even 0 is a doorbell. */
void adapter_return_credits(struct hw_object *cq, unsigned int count);
/* Asks for one event, at the next entry. Those there now raise none. */
void adapter_arm_cq(struct hw_object *cq, enum hw_arm arm);
/* Stops its entries and events. It may still be polled and armed. */
void adapter_disable_cq(struct hw_object *cq);
void adapter_moderate_cq(struct hw_object *cq);
/*
 * Moves the entries whose credits are out to the start of the zeroed @ring,
 * and counts from 0 again. Returns 0, or -EINVAL if they do not fit.
 */
int adapter_resize_cq(struct hw_object *cq, struct hw_cqe *ring,
		      unsigned int size);

/* Event queues */

enum hw_event_type {
	HW_EVENT_COMPLETION,
	HW_EVENT_CQ_ERROR,
	HW_EVENT_QP_FATAL,
	HW_EVENT_LAST_WQE,
	HW_EVENT_SRQ_LIMIT,
	HW_EVENT_DEVICE_FATAL,
};

struct hw_event {
	enum hw_event_type type;
	/* This names the CQ, QP or SRQ, which may have been destroyed since. */
	unsigned int number;
};

/* Takes the oldest event of @vector, or returns false. It is not a point. */
bool adapter_next_event(unsigned int vector, struct hw_event *event);

/*
 * Real drivers deliver the events of QPs, CQs and SRQs in the hard interrupt or
 * in process context, and here the schedule picks. If the first call returns
 * true, it has kept @event for the second, which the interrupt's thread calls
 * until it returns false. Events stay in order.
 */
bool adapter_defer_event(const struct hw_event *event);
bool adapter_next_deferred_event(struct hw_event *event);

/* Stops all work and interrupts. What is still allocated has leaked. */
void adapter_power_off(void);

#endif
