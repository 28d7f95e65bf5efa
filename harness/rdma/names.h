/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
#ifndef CQFUZZ_RDMA_NAMES_H
#define CQFUZZ_RDMA_NAMES_H

#include "run/op.h"

/* Defines the choices of an argument. Modules do not get it, as the name is common. */
#define NAMES(name, ...) static const char *const name[] = { __VA_ARGS__, NULL }

#endif
