// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "rdma/providers/simdev/override.h"

#include "rdma/compat.h"
#include "rdma/providers/simdev/simdev.h"

struct ib_device_ops simdev_base_ops;

/* Stands in until a module has one. */
__attribute__((weak)) const struct cqfuzz_driver cqfuzz_driver;

void simdev_let_module_override(struct ib_device *ibdev)
{
	const struct ib_device_ops *ops = cqfuzz_driver.ops;
	struct ib_device_ops rest;

	to_simdev(ibdev)->completion_event = cqfuzz_driver.completion_event;
	if (!ops)
		return;
	simdev_base_ops = ibdev->ops;
	rest = ibdev->ops;
#ifdef CQFUZZ_HAVE_DESTROY_HOOKS
	if (ops->destroy_cq) {
		rest.pre_destroy_cq = NULL;
		rest.post_destroy_cq = NULL;
	}
#endif
	ibdev->ops = (struct ib_device_ops){};
	ib_set_device_ops(ibdev, ops);
	ib_set_device_ops(ibdev, &rest);
}
