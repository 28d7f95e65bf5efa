/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* simdev: the driver of the simulated adapter. */
#ifndef CQFUZZ_SIMDEV_SIMDEV_H
#define CQFUZZ_SIMDEV_SIMDEV_H

#include <linux/spinlock.h>
#include <rdma/ib_verbs.h>

#include "rdma/providers/simdev/adapter/adapter.h"
#include "rdma/driver_call.h"
#include "rdma/provider.h"

struct simdev {
	struct ib_device ibdev;
	/* Entries name their QP by its address, rather than by its number. */
	bool qp_pointers;
	/* Events of the whole device may be dispatched. */
	bool registered;
	/* Netlink may delete it. */
	bool user_may_unregister;
	/* A module's, or NULL. */
	void (*completion_event)(struct ib_cq *cq);
	/*
	 * By number, for interrupt handlers. An object is cleared here, and the
	 * handlers are waited for, before it is freed.
	 */
	struct simdev_cq *cqs[HW_MAX_OBJECTS];
	struct simdev_qp *qps[HW_MAX_OBJECTS];
	struct simdev_srq *srqs[HW_MAX_OBJECTS];
};

struct simdev_ucontext {
	struct ib_ucontext ibucontext;
	struct hw_object *hw;
};

struct simdev_pd {
	struct ib_pd ibpd;
	struct hw_object *hw;
};

struct simdev_mr {
	struct ib_mr ibmr;
	struct hw_object *hw;
};

struct simdev_mw {
	struct ib_mw ibmw;
	struct hw_object *hw;
};

struct simdev_cq {
	struct ib_cq ibcq;
	struct hw_object *hw;
	unsigned int vector;
	bool pre_destroy_called;
	bool events_stopped;
	/* Protects the ring, and keeps the QPs that its entries name alive. */
	spinlock_t lock;
	struct hw_cqe *ring;
	unsigned int size;
	unsigned int head;
	bool poll_failed;
};

struct simdev_qp {
	struct ib_qp ibqp;
	struct hw_object *hw;
	bool signal_all;
	/* Serialises posting. */
	spinlock_t lock;
	/* Each under the lock of that queue's CQ. */
	unsigned long polled[NR_HW_QUEUES];
};

struct simdev_srq {
	struct ib_srq ibsrq;
	struct hw_object *hw;
	/* Serialises posting. */
	spinlock_t lock;
};

#define to_simdev(device) container_of(device, struct simdev, ibdev)
#define to_simdev_ucontext(context) \
	container_of(context, struct simdev_ucontext, ibucontext)
#define to_simdev_pd(pd) container_of(pd, struct simdev_pd, ibpd)
#define to_simdev_mr(mr) container_of(mr, struct simdev_mr, ibmr)
#define to_simdev_mw(mw) container_of(mw, struct simdev_mw, ibmw)
#define to_simdev_cq(cq) container_of(cq, struct simdev_cq, ibcq)
#define to_simdev_qp(qp) container_of(qp, struct simdev_qp, ibqp)
#define to_simdev_srq(srq) container_of(srq, struct simdev_srq, ibsrq)

/*
 * The top of a destroy call: true if it is to fail. That excuses one warning
 * from the caller, and the leak of @hw should it never be destroyed.
 */
bool simdev_destroy_fails(const struct fault_site *site, const void *object,
			  struct hw_object *hw);

/* The choices of a device option that is a switch. */
extern const char *const simdev_off_on[];

/* Each file's share of the ib_device_ops. */
void simdev_set_memory_ops(struct ib_device *ibdev);
void simdev_set_cq_ops(struct ib_device *ibdev);
void simdev_set_qp_ops(struct ib_device *ibdev);
/* Sets all of them, and what else a function of the adapter has to say of itself. */
void simdev_describe(struct ib_device *ibdev, bool roce);
/* Puts the operations of a module's driver, if there is one, before those. */
void simdev_let_module_override(struct ib_device *ibdev);

int simdev_poll_cq(struct ib_cq *ibcq, int num_entries, struct ib_wc *wc);
int simdev_req_notify_cq(struct ib_cq *ibcq, enum ib_cq_notify_flags notify);
/* After this, no poller of @cq reaches @qp. The hardware QP is gone already. */
void simdev_cq_forget_qp(struct simdev_cq *cq, const struct simdev_qp *qp);

int devx_ioctl(struct file *filp, const struct devx_request *request);

int simdev_request_irqs(struct simdev *dev);
void simdev_stop_device_events(struct simdev *dev);
void simdev_free_irqs(struct simdev *dev);

#endif
