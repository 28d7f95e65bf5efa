/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* simdev is the driver of the simulated adapter. Its files share this header. */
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
	/* A module may set this. */
	void (*completion_event)(struct ib_cq *cq);
	/*
	 * Interrupt handlers find objects here by number. An object is cleared
	 * here, and the handlers are waited for, before it is freed.
	 */
	struct simdev_cq *cqs[HW_MAX_OBJECTS];
	struct simdev_qp *qps[HW_MAX_OBJECTS];
	struct simdev_srq *srqs[HW_MAX_OBJECTS];
};

struct simdev_ucontext {
	struct ib_ucontext ibucontext;
	struct hw_object *hw;
	/* User space maps its doorbells through this. It may be NULL. */
	struct rdma_user_mmap_entry *doorbells;
};

struct simdev_pd {
	struct ib_pd ibpd;
	struct hw_object *hw;
};

struct simdev_mr {
	struct ib_mr ibmr;
	struct hw_object *hw;
	/* A user's region pins these pages. It is NULL for any other. */
	struct ib_umem *umem;
	/* A kernel region has room for so many pages, and has mapped so many. */
	unsigned int max_pages, nr_pages;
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
	/* This protects the ring, and keeps the QPs that its entries name alive. */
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
	/* It keeps to the states and transitions of the specification. */
	bool strict;
	/* This lock serialises posting. */
	spinlock_t lock;
	/* The lock of each queue's CQ protects its count. */
	unsigned long polled[NR_HW_QUEUES];
};

struct simdev_srq {
	struct ib_srq ibsrq;
	struct hw_object *hw;
	/* This lock serialises posting. */
	spinlock_t lock;
	unsigned int size;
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
 * Returns whether a destroy call is to fail. A failure excuses one warning
 * from the caller, and the leak of @hw should it never be destroyed.
 */
bool simdev_destroy_fails(const struct fault_site *site, const void *object,
			  struct hw_object *hw);

/*
 * A create call first reads the driver data of its command, and once the hardware
 * object exists writes its answer. If that fails, the second call destroys @hw.
 * Both return 0 or an errno, and do nothing for a kernel caller.
 */
int simdev_read_udata(struct ib_udata *udata);
int simdev_answer_udata(struct ib_udata *udata, struct hw_object *hw,
			u64 mmap_offset);
/* Returns -EOPNOTSUPP if there is driver data, which no destroy call takes. */
int simdev_refuse_udata(const struct ib_udata *udata);

/* These are members of struct provider. */
int simdev_connect(struct ib_qp *qp);
void simdev_prepare_udata(u32 command, enum udata_mode mode,
			  struct driver_data *data);
struct driver_mapping simdev_find_mapping(u32 command,
					  const struct driver_data *data);

/* Makes a region of @pd. @parent is what else it is made on, and may be NULL. */
struct ib_mr *simdev_create_mr(const struct fault_site *site, struct ib_pd *pd,
			       struct hw_object *parent);

/* A device option that is a switch has these choices. */
extern const char *const simdev_off_on[];

/* Each of these sets one file's share of the ib_device_ops. */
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
