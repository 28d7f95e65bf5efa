/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* What siw's library does in user space. These are members of struct provider. */
#ifndef CQFUZZ_RDMA_PROVIDERS_SIW_LINUX_MODEL_LIBRARY_H
#define CQFUZZ_RDMA_PROVIDERS_SIW_LINUX_MODEL_LIBRARY_H

#include "rdma/traffic/library.h"

extern const struct user_library siw_library;

void siw_library_prepare_udata(u32 command, enum udata_mode mode,
			       struct driver_data *data);
struct driver_mapping siw_library_find_mapping(u32 command,
					       const struct driver_data *data);

#endif
