/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* DEVX, as a process uses it. */
#ifndef CQFUZZ_RDMA_PROVIDERS_MLX5_LINUX_MODEL_DEVX_H
#define CQFUZZ_RDMA_PROVIDERS_MLX5_LINUX_MODEL_DEVX_H

#include <linux/mlx5/device.h>
#include <rdma/mlx5_user_ioctl_cmds.h>
#include <rdma/mlx5_user_ioctl_verbs.h>

#include "rdma/providers/mlx5/linux/model/adapter/hca.h"
#include "rdma/providers/mlx5/ops.h"
#include "rdma/uverbs/linux/method.h"

/* Every command and answer of the model's fits in this many bytes. */
#define DEVX_MESSAGE_BYTES 512

/* What the process remembers under a handle, until it gets that handle again. */
struct devx_object {
	enum hca_kind kind;
	u32 number;
};

/* For a handle that is not known as DEVX's, this returns an object without a number. */
struct devx_object devx_recall(int file, u32 handle);

/* Each may be followed by further initialisers, such as ".absent = true". */
#define DEVX_ATTR(name, what, ...) \
	{ .id = MLX5_IB_ATTR_DEVX_##name, .kind = ATTR_IS_##what, __VA_ARGS__ }
#define DEVX_IN(name, object, ...)                                        \
	DEVX_ATTR(name, INPUT, .size = sizeof(object), .data = &(object), \
		  __VA_ARGS__)
#define DEVX_OUT(name, object) \
	DEVX_ATTR(name, OUTPUT, .size = sizeof(object), .data = &(object))

#define devx_ioctl(user, object, method, ...)                         \
	({                                                            \
		const struct method_attr __attrs[] = { __VA_ARGS__ }; \
		user_ioctl(user, MLX5_IB_OBJECT_##object,             \
			   MLX5_IB_METHOD_DEVX_##method, __attrs,     \
			   ARRAY_SIZE(__attrs));                      \
	})

#endif
