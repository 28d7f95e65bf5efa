/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* What libmlx5 does in user space: driver data, and DEVX through ioctl(). */
#ifndef CQFUZZ_RDMA_PROVIDERS_MLX5_LINUX_MODEL_LIBRARY_H
#define CQFUZZ_RDMA_PROVIDERS_MLX5_LINUX_MODEL_LIBRARY_H

#include "rdma/provider.h"

/* These are members of struct provider. */
void mlx5_prepare_udata(u32 command, enum udata_mode mode,
			struct driver_data *data);
struct driver_mapping mlx5_find_mapping(u32 command,
					const struct driver_data *data);
int mlx5_devx_method(struct user_call *user,
		     const struct devx_request *request);

#endif
