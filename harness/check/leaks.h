/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
#ifndef CQFUZZ_CHECK_LEAKS_H
#define CQFUZZ_CHECK_LEAKS_H

/* The last of the final checks: a finding if a block is neither freed nor excused. */
void leaks_check(void);

#endif
