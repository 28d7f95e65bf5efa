# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
siw_srcs := $(call kbuild_srcs,drivers/infiniband/sw/siw,siw)
siw_targets := siw cm
