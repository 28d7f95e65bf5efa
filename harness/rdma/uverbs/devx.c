// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The driver's own commands, which let an object depend on a newer one. */
#include <linux/errno.h>
#include <linux/file.h>

#include "rdma/uverbs/uverbs.h"
#include "rdma/provider.h"
#include "kernel/syscall.h"

const struct object_type devx_type =
	HANDLE_TYPE("devx", "a firmware object that the core knows nothing of");

static int devx_call(struct op_call *call, enum devx_method method, u32 parent)
{
	struct user_call user;
	struct devx_request request = { method,
					user_begin_on_first(&user, call),
					parent };
	struct file *filp;
	int ret;

	if (provider()->devx_method &&
	    (user.by_ioctl || !provider()->devx_command))
		return provider()->devx_method(&user, &request);
	filp = fget(user.made.file);
	if (!filp)
		return -EBADF;
	ret = provider()->devx_command(filp, &request);
	fput(filp);
	kernel_return_to_user();
	return ret;
}

static int run_user_bind_mw(struct op_call *call)
{
	return devx_call(call, DEVX_BIND_MW, user_arg(call, 1).id);
}
DEFINE_OP(user_bind_mw, .help = "bind a window to a region, which it then pins",
	  .group = "uverbs",
	  .args = { OBJECT_ARG(mw, user_mw_type), OBJECT_ARG(mr, user_mr_type),
		    VIA_ARG },
	  .run = run_user_bind_mw);

static int run_devx_create(struct op_call *call)
{
	struct user_handle context = user_arg(call, 0);
	int handle = devx_call(call, DEVX_CREATE, 0);

	return user_make_plain(call, min(handle, 0), context.file, handle);
}
DEFINE_OP(devx_create, .help = "make a devx object", .group = "uverbs",
	  .makes = &devx_type,
	  .args = { OBJECT_ARG(ctx, context_type), VIA_ARG },
	  .faults = "kmalloc devx_create", .run = run_devx_create);

static int run_devx_modify(struct op_call *call)
{
	/* In the order of the optional arguments. */
	static const enum devx_method methods[] = { DEVX_USE_DEVX, DEVX_USE_PD,
						    DEVX_USE_CQ, DEVX_USE_MR };
	int ret = 0;

	for (unsigned int i = 0; i < ARRAY_SIZE(methods) && !ret; i++)
		if (op_has(call, i + 1))
			ret = devx_call(call, methods[i],
					user_arg(call, i + 1).id);
	return ret;
}
DEFINE_OP(devx_modify, .help = "make a devx object pin each object named",
	  .group = "uverbs",
	  .args = { OBJECT_ARG(object, devx_type),
		    OPTIONAL_ARG(devx, devx_type),
		    OPTIONAL_ARG(pd, user_pd_type),
		    OPTIONAL_ARG(cq, user_cq_type),
		    OPTIONAL_ARG(mr, user_mr_type), VIA_ARG },
	  .run = run_devx_modify);

static int run_devx_destroy(struct op_call *call)
{
	return devx_call(call, DEVX_DESTROY, 0);
}
DEFINE_OP(devx_destroy, .help = "destroy a devx object", .group = "uverbs",
	  .destroys = true, .args = { OBJECT_ARG(object, devx_type), VIA_ARG },
	  .faults = "devx_destroy", .run = run_devx_destroy);
