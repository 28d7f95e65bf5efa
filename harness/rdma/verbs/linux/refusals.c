// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * Calls with arguments that the API rules out. Each has to fail and leave nothing
 * behind. A tree may also answer with one warning, as later trees do.
 */
#include "check/finding.h"
#include "kernel/linux/address_space.h"
#include "rdma/verbs/ops.h"

DEFINE_FAULT_WARNING(empty_cq, NULL, "!*cqe");
DEFINE_FAULT_WARNING(pool_context, NULL, "poll_ctx > *");

static void *create_plain_cq(struct ib_device *device, unsigned int size)
{
	const struct ib_cq_init_attr attr = { .cqe = size };

	return ib_create_cq(device, NULL, NULL, NULL, &attr);
}

static void *make_refused_call(struct ib_pd *pd, enum refusal what)
{
	struct ib_device *device = pd->device;
	struct ib_srq_init_attr srq = { .attr.max_wr =
						device->attrs.max_srq_wr + 1 };
	struct rdma_ah_attr address = { .port_num = rdma_end_port(device) + 1 };

	switch (what) {
	case REFUSE_EMPTY_CQ:
		return create_plain_cq(device, 0);
	case REFUSE_EMPTY_POLLED_CQ:
		return ib_alloc_cq(device, NULL, 0, 0, IB_POLL_DIRECT);
	case REFUSE_HUGE_CQ:
		return create_plain_cq(device, device->attrs.max_cqe + 1);
	case REFUSE_DIRECT_POOL_CQ:
		return ib_cq_pool_get(device, 1, 0, IB_POLL_DIRECT);
	case REFUSE_HUGE_SRQ:
		return device->ops.create_srq ? ib_create_srq(pd, &srq) :
						ERR_PTR(-EOPNOTSUPP);
	case REFUSE_INTEGRITY_SIZE:
		return ib_alloc_mr_integrity(pd, 1, 0);
	case REFUSE_ON_DEMAND_MR:
		return ib_reg_user_mr(pd, USER_BUFFER, PAGE_SIZE, USER_BUFFER,
				      IB_ACCESS_ON_DEMAND);
	default:
		return rdma_create_ah(pd, &address, RDMA_CREATE_AH_SLEEPABLE);
	}
}

int run_refused_call(struct op_call *call)
{
	struct ib_pd *pd = client_own_pd(call);
	const enum refusal what = op_number(call, 0);
	void *made;

	if (!pd)
		return OP_SKIPPED;
	/* Older cores leave an empty CQ to the driver, and mlx5 makes one. */
	if (pd->device->ops.driver_id == RDMA_DRIVER_MLX5 &&
	    (what == REFUSE_EMPTY_CQ || what == REFUSE_EMPTY_POLLED_CQ))
		return OP_SKIPPED;
	check_excuse_warnings(1);
	made = make_refused_call(pd, what);
	check_excuse_warnings(0);
	if (!IS_ERR(made))
		check_fail("wrong-result", made,
			   "a call with invalid arguments succeeds");
	return PTR_ERR(made);
}
