/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* rxe's part of user space: its driver data, and the layout of its mapped queues. */
#ifndef CQFUZZ_RDMA_PROVIDERS_RXE_LINUX_LIBRARY_H
#define CQFUZZ_RDMA_PROVIDERS_RXE_LINUX_LIBRARY_H

#include "rdma/traffic/library.h"

extern const struct user_library rxe_library;

/* These are the members of struct provider with the same names. */
void library_prepare_udata(u32 command, enum udata_mode mode,
			   struct driver_data *data);
struct driver_mapping library_find_mapping(u32 command,
					   const struct driver_data *data);

#endif
