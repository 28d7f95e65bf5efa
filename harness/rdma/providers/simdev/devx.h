/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* The numbers of simdev's own ioctl() interface, in the range for drivers. */
#ifndef CQFUZZ_RDMA_PROVIDERS_SIMDEV_DEVX_H
#define CQFUZZ_RDMA_PROVIDERS_SIMDEV_DEVX_H

#include "rdma/providers/simdev/simdev.h"

#define SIMDEV_FIRST_ID (1U << 12)

enum simdev_objects {
	SIMDEV_OBJECT_DEVX = SIMDEV_FIRST_ID,
};

enum simdev_methods {
	SIMDEV_METHOD_CREATE = SIMDEV_FIRST_ID,
	SIMDEV_METHOD_DESTROY,
	SIMDEV_METHOD_DEPEND,
};

enum simdev_attributes {
	SIMDEV_ATTR_HANDLE = SIMDEV_FIRST_ID,
	SIMDEV_ATTR_PARENTS,
};

#ifdef CQFUZZ_LINUX
#include <rdma/uverbs_ioctl.h>

extern const struct uapi_definition simdev_devx_definitions[];
#endif

#endif
