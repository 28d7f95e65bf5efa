// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* A kernel consumer's regions with protection information, which only mlx5 has. */
#include "rdma/providers/mlx5/ops.h"
#include "rdma/verbs/client.h"

static int destroy_region(void *mr)
{
	return ib_dereg_mr(mr);
}

int run_alloc_integrity_mr(struct op_call *call)
{
	struct ib_pd *pd = client_pd(call, 0);
	struct ib_mr *mr;

	if (!pd)
		return OP_SKIPPED;
	mr = ib_alloc_mr_integrity(pd, op_number(call, 1), 1);
	if (IS_ERR(mr))
		return PTR_ERR(mr);
	op_name(call, mr);
	op_make(call, mr, destroy_region);
	return 0;
}
