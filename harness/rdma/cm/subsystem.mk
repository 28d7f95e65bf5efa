# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
cm_srcs := $(call kbuild_srcs,$(rdma),ib_cm iw_cm rdma_cm rdma_ucm)
cm_targets := cm siw
# addr_resolve() takes the address of a first member through NULL, which is harmless.
$(O)/tree/$(rdma)/addr.o: private backend_flags += -fno-sanitize=null
