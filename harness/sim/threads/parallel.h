/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The build forces this header into the code that runs outside the big lock.
 * turns.c recognises that code by its section.
 */
#pragma clang section text = "cqfuzz_parallel"
