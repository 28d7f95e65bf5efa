/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The steps of simdev's calls that only a Linux tree has. On the reference core
 * there are no pages, no mappings, and only reliable-connected QPs.
 */
#ifndef CQFUZZ_RDMA_PROVIDERS_SIMDEV_EXTENSIONS_H
#define CQFUZZ_RDMA_PROVIDERS_SIMDEV_EXTENSIONS_H

#include "rdma/providers/simdev/simdev.h"

#define SIMDEV_DOORBELL_BYTES 4096

#ifdef CQFUZZ_LINUX
/* Lets user space map its doorbells if it asks to, and says at which offset. */
int simdev_offer_doorbells(struct simdev_ucontext *context,
			   const struct ib_udata *udata, u64 *offset);
void simdev_withdraw_doorbells(struct simdev_ucontext *context);

int simdev_pin_memory(struct simdev_mr *mr, struct ib_device *ibdev, u64 start,
		      u64 length, int access);
void simdev_unpin_memory(struct simdev_mr *mr);
struct ib_dmah;
struct hw_object *simdev_dma_handle(struct ib_dmah *dmah);

/* Each checks the type of a new queue, and adds the parents that it implies. */
int simdev_check_qp_type(const struct ib_qp_init_attr *init,
			 struct hw_attr *attr);
int simdev_check_srq_type(const struct ib_srq_init_attr *init,
			  struct hw_attr *attr);

/* Returns whether @mask is right for the transition. */
bool simdev_mask_suits(struct ib_qp *qp, enum ib_qp_state from,
		       enum ib_qp_state to, int mask);
/* Looks at what a send refers to, such as its address handle. */
void simdev_read_send(struct ib_qp *qp, const struct ib_send_wr *wr);
#else
static inline int simdev_offer_doorbells(struct simdev_ucontext *context,
					 const struct ib_udata *udata,
					 u64 *offset)
{
	return 0;
}

static inline void simdev_withdraw_doorbells(struct simdev_ucontext *context)
{
}

static inline int simdev_pin_memory(struct simdev_mr *mr,
				    struct ib_device *ibdev, u64 start,
				    u64 length, int access)
{
	return 0;
}

static inline void simdev_unpin_memory(struct simdev_mr *mr)
{
}

static inline int simdev_check_qp_type(const struct ib_qp_init_attr *init,
				       struct hw_attr *attr)
{
	if (init->qp_type != IB_QPT_RC)
		return -EOPNOTSUPP;
	return init->send_cq && init->recv_cq ? 0 : -EINVAL;
}

static inline int simdev_check_srq_type(const struct ib_srq_init_attr *init,
					struct hw_attr *attr)
{
	return 0;
}

static inline bool simdev_mask_suits(struct ib_qp *qp, enum ib_qp_state from,
				     enum ib_qp_state to, int mask)
{
	return true;
}

static inline void simdev_read_send(struct ib_qp *qp,
				    const struct ib_send_wr *wr)
{
}
#endif

#endif
