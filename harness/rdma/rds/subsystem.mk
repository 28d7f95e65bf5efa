# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
rds_srcs := $(call kbuild_srcs,net/rds,rds rds_rdma)
rds_library := lib/rhashtable.c
rds_flags := -I$(view)/net/rds -include harness/rdma/rds/linux/prelude.h
rds_targets := rds
rds_unmarked := y
