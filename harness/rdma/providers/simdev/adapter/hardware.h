/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Only the adapter's own files share what this header declares. */
#ifndef CQFUZZ_SIMDEV_ADAPTER_HARDWARE_H
#define CQFUZZ_SIMDEV_ADAPTER_HARDWARE_H

#include "rdma/providers/simdev/adapter/outside.h"
#include "sim/sim.h"
#include "sim/trace.h"

/* A job is one step of the adapter. @run follows a point, so it checks again. */
struct hw_job {
	struct hw_job *next;
	void (*run)(struct hw_job *job);
	/* The step acts on this CQ. */
	struct hw_object *cq;
	bool queued;
};

struct hw_wqe {
	struct hw_wqe *next;
	uint64_t wr_id;
	bool signalled;
};

/* Its address is the key that orders a doorbell before its entries. */
struct hw_wq {
	struct hw_job job;
	struct hw_object *object;
	struct hw_wqe *oldest, *newest;
	unsigned int written;
	/* A doorbell has announced this many of them. */
	unsigned int announced;
};

struct hw_cq {
	/* These count all entries written and all credits returned. */
	unsigned int produced, consumed;
	enum hw_arm arm;
	bool disabled;
	bool overrun;
	struct hw_job event, late_event;
	/* An entry of this queue led to the last event. It may be NULL. */
	const struct hw_wq *cause;
};

struct hw_qp {
	/* This many messages from the peer have yet to complete a receive. */
	unsigned int inbound;
	/* A QP that has failed is in the error state, whatever @state says. */
	enum hw_qp_state state;
	bool failed;
	bool last_wqe_reported;
};

/* It stays after its destroy, so that a stale pointer can be told. */
struct hw_object {
	struct hw_object *older;
	struct hw_attr attr;
	unsigned int number;
	bool destroyed;
	bool excused;
	/* Walks over what pins what use this mark. */
	bool marked;
	/* User space cannot act on it until the call that made it has returned. */
	bool unannounced;
	/* This is its destruction, or until then its creation. */
	struct moment last_change;
	struct hw_object *needs[HW_MAX_PARENTS];
	struct hw_wq wq[NR_HW_QUEUES];
	struct hw_cq cq;
	struct hw_qp qp;
};

extern struct hw_object *hw_newest;

#define hw_for_each_live(object)                                 \
	for (object = hw_newest; object; object = object->older) \
		if (object->destroyed)                           \
			continue;                                \
		else

/* firmware.c */
const char *hw_kind_name(enum hw_kind kind);
bool hw_is_broken(void);
/* Takes the point of a command or doorbell, and checks that @object is there. */
void hw_access(enum sim_point point, const struct hw_object *object);
void hw_check_live(const struct hw_object *object);
void hw_check_childless(const struct hw_object *parent);

/* actor.c */
void hw_queue_job(struct hw_job *job);
/* Queues @job at the next command, or when all else has come to rest. */
void hw_hold_job(struct hw_job *job);
void hw_release_jobs(void);
void hw_stop_jobs(void);

/* work_queue.c */
void hw_init_queues(struct hw_object *object);
void hw_fail_qp(struct hw_object *qp);
/* Returns the queue to which the request of @cqe was posted. */
const struct hw_wq *hw_queue_of_entry(const struct hw_cqe *cqe);

/* ring.c */
void hw_init_cq(struct hw_object *cq);
void hw_write_cqe(struct hw_object *cq, const struct hw_cqe *cqe,
		  bool solicited);
void hw_overrun(struct hw_object *cq);

/* event_queue.c. @object is NULL for an event of the whole device. */
void hw_raise_event(enum hw_event_type type, const struct hw_object *object);
void hw_stop_events(void);

#endif
