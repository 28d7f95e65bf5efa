/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Raises a number in a program to its limit, and repeats that operation. Some
 * code runs only once a count has passed a threshold, and coverage gives no
 * hint on the way there. The generator keeps numbers small, since that makes
 * runs fast, so it takes long to pair a large one with the right device and
 * objects by chance.
 */
#ifndef CQFUZZ_SEARCH_LIBFUZZER_LIMITS_H
#define CQFUZZ_SEARCH_LIBFUZZER_LIMITS_H

#include "program/program.h"

/*
 * Now and then, as @seed decides, this raises an argument of @program that is
 * usually kept small, and returns true. It takes the one whose kind has been
 * raised least often, so that a rare operation gets its share.
 */
bool limits_raise(struct program *program, unsigned int seed);

#endif
