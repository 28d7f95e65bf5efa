/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * What a program's faults can do to a TCP connection, besides delaying it. The
 * sites are in every build, so that every program parses.
 */
#ifndef CQFUZZ_KERNEL_STREAM_FAULT_H
#define CQFUZZ_KERNEL_STREAM_FAULT_H

#include "base/types.h"

/* Each counts one visit to its site. Neither is a scheduling point. */
bool stream_is_reset(void);
bool stream_write_is_short(void);

#endif
