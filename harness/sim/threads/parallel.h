/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Forced into the code that runs outside the big lock: see turns.c. */
#pragma clang section text = "cqfuzz_parallel"
