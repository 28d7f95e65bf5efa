/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The attributes with which a caller moves a QP from one state to the next, as
 * the InfiniBand specification requires them. Kernel and user callers share them.
 */
#ifndef CQFUZZ_RDMA_QP_STATES_H
#define CQFUZZ_RDMA_QP_STATES_H

#include <rdma/ib_verbs.h>

/* A transition may carry attributes beyond those that it needs. */
enum qp_extras {
	EXTRAS_NONE,
	/* Its path has a global route header, and so holds a GID entry. */
	EXTRAS_GLOBAL,
	/* It also has an alternate path and the other optional attributes. */
	EXTRAS_OPTIONAL,
	/* It has every attribute, which no transition allows. */
	EXTRAS_ALL,
};

#define QP_PORT 1

/* Operations take these arguments. The choices of state are in enum order. */
#define EXTRAS_ARG NUMBER_ARG(extras, 0, EXTRAS_OPTIONAL, EXTRAS_ALL, 0)
#define QP_STATE_NAMES "reset", "init", "rtr", "rts", "sqd", "sqe", "error"

#ifdef CQFUZZ_LINUX
/*
 * Both fill in a zeroed @attr. @device is NULL for user space, whose commands
 * do not say what type an address has. The second returns the attribute mask.
 */
void qp_address(struct rdma_ah_attr *attr, struct ib_device *device,
		bool global);
int qp_transition(struct ib_qp_attr *attr, struct ib_device *device,
		  enum ib_qp_type type, enum ib_qp_state to,
		  enum qp_extras extras);
#else
/* The reference core's QPs have no attribute but their state. */
static inline int qp_transition(struct ib_qp_attr *attr,
				struct ib_device *device, enum ib_qp_type type,
				enum ib_qp_state to, enum qp_extras extras)
{
	attr->qp_state = to;
	return IB_QP_STATE;
}
#endif

#endif
