/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* What happens when a tree's code needs a part of Linux that is not here. */
#ifndef CQFUZZ_KERNEL_LINUX_GAP_H
#define CQFUZZ_KERNEL_LINUX_GAP_H

/* Each missing variable is this much memory that cannot be touched. */
#define GAP_VARIABLE_BYTES 16384

#ifndef __ASSEMBLER__
#include "base/types.h"

/* Ends the run. @what completes "cqfuzz does not provide ...". */
NORETURN void gap_reached(const char *what);
#endif

#endif
