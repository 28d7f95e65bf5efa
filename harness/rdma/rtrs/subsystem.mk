# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
rtrs_folder := drivers/infiniband/ulp/rtrs
rtrs_srcs := $(call kbuild_srcs,$(rtrs_folder),rtrs-core rtrs-client rtrs-server)
rtrs_library := net/core/utils.c \
	$(addprefix lib/,percpu-refcount.c kstrtox.c ctype.c hexdump.c uuid.c math/int_pow.c)
rtrs_flags := -I$(view)/$(rtrs_folder)
rtrs_targets := rtrs
rtrs_unmarked := y
