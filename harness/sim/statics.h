/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The build forces this header into all kernel code. It gathers the static
 * variables in two sections, which are restored before each run.
 */
#pragma clang section bss = "cqfuzz_bss" data = "cqfuzz_data"
