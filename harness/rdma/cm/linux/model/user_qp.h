/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* A QP that user space makes through uverbs, in order to name it to rdma_cm. */
#ifndef CQFUZZ_RDMA_CM_LINUX_USER_QP_H
#define CQFUZZ_RDMA_CM_LINUX_USER_QP_H

#include <rdma/ib_verbs.h>

struct cm_user_qp {
	/* It is 0 until the QP has been made, and stays when that is destroyed. */
	u32 number;
	int file;
	u32 handle;
};

/* Each QP has a uverbs context of its own. Both return 0 or an errno. */
int cm_user_qp_create(struct cm_user_qp *qp, enum ib_qp_type type);
int cm_user_qp_destroy(const struct cm_user_qp *qp);

#endif
