/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The context checks ask SRCU whether a handler ended inside a read-side
 * section. This header is for the primitives only.
 */
#ifndef CQFUZZ_KERNEL_SRCU_H
#define CQFUZZ_KERNEL_SRCU_H

#include "sim/trace.h"

/* Returns where the running actor entered its newest SRCU section, or NULL. */
const struct moment *srcu_reading_since(void);
/* Says whether @ssp is an SRCU in which the running actor reads, as lockdep does. */
bool srcu_is_reading(const void *ssp);

#endif
