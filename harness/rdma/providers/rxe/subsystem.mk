# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
rxe_srcs := $(call kbuild_srcs,drivers/infiniband/sw/rxe,rdma_rxe)
rxe_targets := rxe cm rds rtrs
