/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * A gap is a function or variable of Linux that the tree's code uses and cqfuzz
 * does not provide. The build defines a stub for each (command/make/gaps.sh),
 * so the tree always links. Reaching a stub ends the run and names the symbol,
 * and never passes for success.
 */
#ifndef CQFUZZ_KERNEL_LINUX_GAP_H
#define CQFUZZ_KERNEL_LINUX_GAP_H

/* Each missing variable is this much memory that cannot be touched. */
#define GAP_VARIABLE_BYTES 16384

#ifndef __ASSEMBLER__
#include "base/types.h"

/* Ends the run. @what completes "cqfuzz does not provide ...". */
NORETURN void gap_reached(const char *what);
/*
 * Returns the name of the @index-th function or variable that is lacking, or NULL
 * past the last. It is not linked in with the reference core.
 */
const char *gap_name(unsigned int index) __attribute__((weak));

#endif

#endif
