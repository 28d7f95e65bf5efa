// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* This runs in user space, and turns a devx request into an ioctl(). */
#include "rdma/providers/simdev/devx.h"
#include "rdma/providers/simdev/linux/simdev_linux.h"
#include "rdma/uverbs/linux/method.h"

int simdev_devx_method(struct user_call *user,
		       const struct devx_request *request)
{
	/* An array of more than two handles is passed by its address. */
	const u32 parents[] = { request->parent, request->parent,
				request->parent };
	const bool creates = request->method == DEVX_CREATE;
	u32 made = 0;
	const struct method_attr attrs[] = {
		{ .id = SIMDEV_ATTR_HANDLE,
		  .kind = ATTR_IS_HANDLE,
		  .value = request->handle,
		  .made = creates ? &made : NULL },
		{ .id = SIMDEV_ATTR_PARENTS,
		  .kind = ATTR_IS_INPUT,
		  .data = parents,
		  .size = request->method == DEVX_USE_PD ? sizeof(parents) :
							   sizeof(*parents) },
	};

	if (creates || request->method == DEVX_DESTROY)
		return user_ioctl(user, SIMDEV_OBJECT_DEVX, creates ? SIMDEV_METHOD_CREATE : SIMDEV_METHOD_DESTROY, attrs, 1) ?:
			       (int)made;
	return user_ioctl(user, SIMDEV_OBJECT_DEVX, SIMDEV_METHOD_DEPEND, attrs,
			  ARRAY_SIZE(attrs));
}
