// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Kernel callers register memory, and map scatterlists into regions. */
#include "kernel/linux/address_space.h"
#include "rdma/driver_call.h"
#include "rdma/verbs/linux/segments.h"

void segments_free(struct segments *segments)
{
	for (unsigned int i = 0; i < ARRAY_SIZE(segments->pages); i++)
		if (segments->pages[i])
			__free_page(segments->pages[i]);
}

int segments_alloc(struct segments *segments, unsigned int count, bool gaps)
{
	segments->pages[0] = alloc_page(GFP_KERNEL);
	segments->pages[1] = alloc_page(GFP_KERNEL);
	if (!segments->pages[0] || !segments->pages[1]) {
		segments_free(segments);
		return -ENOMEM;
	}
	sg_init_table(segments->list, count);
	for (unsigned int i = 0; i < count; i++)
		sg_set_page(&segments->list[i], segments->pages[i % 2],
			    gaps ? PAGE_SIZE / 2 : PAGE_SIZE, 0);
	return 0;
}

static int destroy_global_pd(void *pd)
{
	return ib_dealloc_pd_user(pd, NULL);
}

int run_alloc_global_pd(struct op_call *call)
{
	struct ib_device *device = client_device(call);
	struct ib_pd *pd;

	if (!device)
		return OP_SKIPPED;
	driver_set_last_chance(true);
	pd = ib_alloc_pd(device, IB_PD_UNSAFE_GLOBAL_RKEY);
	driver_set_last_chance(false);
	if (IS_ERR(pd))
		return PTR_ERR(pd);
	op_name(call, pd);
	op_make(call, pd, destroy_global_pd);
	return 0;
}

static int destroy_user_mr(void *mr)
{
	return ib_dereg_mr(mr);
}

int run_reg_user_mr(struct op_call *call)
{
	struct ib_pd *pd = client_pd(call, 0);
	struct ib_mr *mr;

	if (!pd)
		return OP_SKIPPED;
	mr = ib_reg_user_mr(pd, USER_BUFFER, op_number(call, 1) * PAGE_SIZE,
			    USER_BUFFER, IB_ACCESS_LOCAL_WRITE);
	if (IS_ERR(mr))
		return PTR_ERR(mr);
	op_name(call, mr);
	op_make(call, mr, destroy_user_mr);
	return 0;
}

int run_map_mr(struct op_call *call)
{
	struct ib_mr *mr = op_own(call, 0);
	const int count = op_number(call, 1);
	struct segments segments;
	int ret;

	if (!mr || mr->type != IB_MR_TYPE_MEM_REG)
		return OP_SKIPPED;
	ret = segments_alloc(&segments, count, op_number(call, 2));
	if (ret)
		return ret;
	ret = ib_dma_map_sg(mr->device, segments.list, count, DMA_TO_DEVICE);
	if (ret) {
		ret = ib_map_mr_sg(mr, segments.list, ret, NULL, PAGE_SIZE);
		ib_dma_unmap_sg(mr->device, segments.list, count,
				DMA_TO_DEVICE);
	}
	segments_free(&segments);
	return ret;
}
