/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * WARN() and BUG() end up in these calls, on core/ and on Linux alike. Each
 * reports a finding.
 */
#ifndef CQFUZZ_KERNEL_BUG_H
#define CQFUZZ_KERNEL_BUG_H

#include "base/types.h"

/* Returns only if the warning was excused or is known. */
void kernel_warn(const char *file, int line, const char *text);
NORETURN void kernel_bug(const char *text);

#endif
