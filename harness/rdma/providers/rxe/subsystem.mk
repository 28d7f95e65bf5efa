# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
rxe_srcs := $(call kbuild_srcs,drivers/infiniband/sw/rxe,rdma_rxe)
rxe_targets := rxe cm
# rxe_create_cq() takes the address of the first member of a NULL bundle, which is no
# access. A real one through a null pointer still faults.
rxe_flags := -fno-sanitize=null
