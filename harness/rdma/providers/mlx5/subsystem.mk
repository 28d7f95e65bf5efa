# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
mlx5_core := drivers/net/ethernet/mellanox/mlx5/core
mlx5_srcs := $(call kbuild_srcs,$(mlx5_core),mlx5_core) \
	$(call kbuild_srcs,drivers/infiniband/hw/mlx5,mlx5_ib)
mlx5_flags := -I$(view)/$(mlx5_core) -include harness/rdma/providers/mlx5/linux/prelude.h
mlx5_library := net/core/utils.c $(addprefix lib/,rhashtable.c hexdump.c ctype.c math/int_pow.c)
$(call tree_objs_of,$(mlx5_core)/cmd.c): mlx5_flags += -DCQFUZZ_COMMAND_QUEUE
mlx5_targets := mlx5
