# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
siw_srcs := $(call kbuild_srcs,drivers/infiniband/sw/siw,siw) lib/llist.c
siw_targets := siw cm
# siw_create_cq() takes the address of a first member through NULL, which is harmless.
siw_flags := -fno-sanitize=null
