// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* A driver that hands completion events to a tasklet, as several real ones do. */
#include <cqfuzz/module.h>

struct deferring_cq {
	/* First, since simdev's operations do the rest of the work. */
	struct simdev_cq base;
	struct tasklet_struct tasklet;
};

#define to_deferring_cq(cq) container_of(cq, struct deferring_cq, base.ibcq)

static void deferring_tasklet(struct tasklet_struct *tasklet)
{
	struct ib_cq *cq =
		&container_of(tasklet, struct deferring_cq, tasklet)->base.ibcq;

	cq->comp_handler(cq, cq->cq_context);
}

static void deferring_completion_event(struct ib_cq *cq)
{
	tasklet_schedule(&to_deferring_cq(cq)->tasklet);
}

static int deferring_create_cq(struct ib_cq *cq,
			       const struct ib_cq_init_attr *attr,
			       COMPAT_CQ_REQUEST *request)
{
	tasklet_setup(&to_deferring_cq(cq)->tasklet, deferring_tasklet);
	return simdev_base_ops.create_cq(cq, attr, request);
}

static int deferring_destroy_cq(struct ib_cq *cq, struct ib_udata *udata)
{
	int ret = simdev_base_ops.destroy_cq(cq, udata);

	/* Only now can no interrupt schedule it again. */
	tasklet_kill(&to_deferring_cq(cq)->tasklet);
	return ret;
}

static const struct ib_device_ops deferring_ops = {
	.create_cq = deferring_create_cq,
	.destroy_cq = deferring_destroy_cq,
	INIT_RDMA_OBJ_SIZE(ib_cq, deferring_cq, base.ibcq),
};

const struct cqfuzz_driver cqfuzz_driver = {
	.ops = &deferring_ops,
	.completion_event = deferring_completion_event,
};
