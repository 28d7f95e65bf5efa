/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* An eventfd, to which a DEVX subscription can send its events. Nobody reads it. */
#ifndef CQFUZZ_RDMA_PROVIDERS_MLX5_LINUX_MODEL_EVENTFD_H
#define CQFUZZ_RDMA_PROVIDERS_MLX5_LINUX_MODEL_EVENTFD_H

/* Returns a descriptor or an errno. */
int kernel_sys_eventfd(void);

#endif
