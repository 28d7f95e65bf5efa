// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The life of a completion queue. */
#include <linux/interrupt.h>
#include <linux/slab.h>
#include <rdma/uverbs_ioctl.h>

#include "check/finding.h"
#include "rdma/compat.h"
#include "rdma/providers/simdev/simdev.h"
#include "rdma/user_audit.h"
#include "run/world.h"

enum destroy_hooks {
	HOOKS_PRE_POST,
	HOOKS_NONE,
};

static const char *const destroy_hooks[] = { "pre_post", "none", NULL };

DEFINE_DEVICE_OPTION(hooks, "the driver has pre_destroy_cq and post_destroy_cq",
		     .kind = ARG_CHOICE, .choices = destroy_hooks,
		     .fallback = HOOKS_PRE_POST,
		     .is_forced = !COMPAT_HAS_DESTROY_HOOKS,
		     .forced = HOOKS_NONE);
DEFINE_DEVICE_OPTION(dim, "the driver has modify_cq, and asks for DIM",
		     .kind = ARG_CHOICE, .choices = simdev_off_on,
		     .fallback = false);

DEFINE_FAULT_SITE(create_cq, "the driver cannot make a CQ");
DEFINE_FAULT_SITE(modify_cq, "the driver cannot change a CQ's moderation");
DEFINE_FAULT_SITE(resize_cq, "the driver cannot resize a CQ");
DEFINE_FAULT_SITE(pre_destroy_cq, "the driver cannot stop a CQ's events");
DEFINE_FAULT_SITE(destroy_cq, "the driver cannot destroy a CQ");

static struct hw_cqe *alloc_ring(unsigned int size)
{
	if (!size || size > HW_MAX_CQE)
		return ERR_PTR(-EINVAL);
	return kcalloc(size, sizeof(struct hw_cqe), GFP_KERNEL) ?:
		       ERR_PTR(-ENOMEM);
}

static int simdev_create_cq(struct ib_cq *ibcq,
			    const struct ib_cq_init_attr *init,
			    COMPAT_CQ_REQUEST *request)
{
	struct simdev *dev = to_simdev(ibcq->device);
	struct simdev_cq *cq = to_simdev_cq(ibcq);
	struct hw_attr attr = {
		.kind = HW_CQ,
		.owner = cq,
		.user = request,
		.vector = init->comp_vector,
		.size = init->cqe,
	};
	struct ib_udata *udata = compat_cq_udata(request);
	int ret;

	if (driver_call_fails(&create_cq_fault, cq))
		return -ENOMEM;
	if (attr.vector >= (unsigned int)dev->ibdev.num_comp_vectors)
		return -EINVAL;
	attr.ring = alloc_ring(attr.size);
	if (IS_ERR(attr.ring))
		return PTR_ERR(attr.ring);
	ret = simdev_read_udata(udata)		     ?:
		      adapter_create(&attr, &cq->hw) ?:
		      simdev_answer_udata(udata, cq->hw, 0);
	if (ret) {
		kfree(attr.ring);
		return ret;
	}

	spin_lock_init(&cq->lock);
	cq->ring = attr.ring;
	cq->size = attr.size;
	cq->vector = attr.vector;
	ibcq->cqe = attr.size;
	smp_store_release(&dev->cqs[adapter_number(cq->hw)], cq);
	return 0;
}

static int simdev_modify_cq(struct ib_cq *ibcq, u16 count, u16 period)
{
	if (driver_call_fails(&modify_cq_fault, ibcq))
		return -EIO;
	adapter_moderate_cq(to_simdev_cq(ibcq)->hw);
	return 0;
}

static int simdev_resize_cq(struct ib_cq *ibcq, COMPAT_CQE_COUNT cqe,
			    struct ib_udata *udata)
{
	struct simdev_cq *cq = to_simdev_cq(ibcq);
	struct hw_cqe *ring;
	int ret;

	if (driver_call_fails(&resize_cq_fault, cq))
		return -ENOMEM;
	ret = simdev_read_udata(udata);
	if (ret)
		return ret;
	ring = alloc_ring(cqe);
	if (IS_ERR(ring))
		return PTR_ERR(ring);

	spin_lock_irq(&cq->lock);
	ret = adapter_resize_cq(cq->hw, ring, cqe);
	if (!ret) {
		swap(cq->ring, ring);
		cq->size = cqe;
		cq->head = 0;
		ibcq->cqe = cqe;
	}
	spin_unlock_irq(&cq->lock);
	kfree(ring);
	return ret;
}

/* No handler of @cq runs, or will, once this returns. */
static void stop_events(struct simdev_cq *cq)
{
	struct simdev *dev = to_simdev(cq->ibcq.device);

	if (cq->events_stopped)
		return;
	cq->events_stopped = true;
	WRITE_ONCE(dev->cqs[adapter_number(cq->hw)], NULL);
	synchronize_irq(cq->vector);
	if (cq->vector != HW_ASYNC_VECTOR)
		synchronize_irq(HW_ASYNC_VECTOR);
}

static int release_cq(struct simdev_cq *cq)
{
	int ret = adapter_destroy(cq->hw);

	if (ret)
		return ret;
	stop_events(cq);
	kfree(cq->ring);
	return 0;
}

static int simdev_destroy_cq(struct ib_cq *ibcq, struct ib_udata *udata)
{
	struct simdev_cq *cq = to_simdev_cq(ibcq);

	if (simdev_refuse_udata(udata))
		return -EOPNOTSUPP;
	user_audit_destroying(&ibcq->uobject);
	if (!simdev_destroy_fails(&destroy_cq_fault, cq, cq->hw))
		return release_cq(cq);
	/* A user keeps a working CQ; the kernel may free this one regardless. */
	if (!ibcq->uobject)
		stop_events(cq);
	return -EIO;
}

static int simdev_pre_destroy_cq(struct ib_cq *ibcq)
{
	struct simdev_cq *cq = to_simdev_cq(ibcq);

	if (cq->pre_destroy_called)
		check_fail("hook-order", cq, "pre_destroy_cq is called twice");
	cq->pre_destroy_called = true;
	if (driver_call_fails(&pre_destroy_cq_fault, cq)) {
		/* Linux warns of it again after the destroy. */
		check_excuse_warnings(2);
		return -EIO;
	}
	adapter_disable_cq(cq->hw);
	stop_events(cq);
	return 0;
}

static void simdev_post_destroy_cq(struct ib_cq *ibcq)
{
	struct simdev_cq *cq = to_simdev_cq(ibcq);

	driver_call("post_destroy_cq", cq);
	if (!cq->pre_destroy_called)
		check_fail("hook-order", cq,
			   "post_destroy_cq is called without pre_destroy_cq");
	WARN_ON(release_cq(cq));
}

static const struct ib_device_ops cq_ops = {
	.create_cq = simdev_create_cq,
	.COMPAT_RESIZE_CQ = simdev_resize_cq,
	.poll_cq = simdev_poll_cq,
	.req_notify_cq = simdev_req_notify_cq,
	.destroy_cq = simdev_destroy_cq,
	INIT_RDMA_OBJ_SIZE(ib_cq, simdev_cq, ibcq),
};

static const struct ib_device_ops hook_ops = {
	COMPAT_DESTROY_HOOKS(simdev_pre_destroy_cq, simdev_post_destroy_cq),
};

static const struct ib_device_ops dim_ops = {
	.modify_cq = simdev_modify_cq,
};

void simdev_set_cq_ops(struct ib_device *ibdev)
{
	ib_set_device_ops(ibdev, &cq_ops);
	if (world_option(&hooks_option) == HOOKS_PRE_POST)
		ib_set_device_ops(ibdev, &hook_ops);
	if (world_option(&dim_option)) {
		ib_set_device_ops(ibdev, &dim_ops);
		ibdev->use_cq_dim = true;
	}
}
