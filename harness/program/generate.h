/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The generator makes a new random program. The program is always valid, and
 * the same target and seed give the same program.
 */
#ifndef CQFUZZ_PROGRAM_GENERATE_H
#define CQFUZZ_PROGRAM_GENERATE_H

#include "program/program.h"

/* A NULL @target allows every operation. */
void program_generate(struct program *program, const struct target *target,
		      uint64_t seed);

#endif
