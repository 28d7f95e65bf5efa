# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
cm_srcs := $(call kbuild_srcs,$(rdma),ib_cm iw_cm rdma_cm rdma_ucm)
cm_targets := cm siw rds rtrs
