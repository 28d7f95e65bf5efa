/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Raises a number in a program to its limit. Some code runs only once a count
 * has passed a threshold, and coverage gives no hint on the way there. The
 * generator keeps numbers small, since that makes runs fast, so it takes long to
 * pair a large one with the right device and objects by chance.
 */
#ifndef CQFUZZ_SEARCH_LIBFUZZER_LIMITS_H
#define CQFUZZ_SEARCH_LIBFUZZER_LIMITS_H

#include "program/program.h"

/*
 * Of the arguments in @program that are usually kept small, this raises the one
 * whose kind has been raised least often, so that a rare operation gets its
 * share. It returns false if there is none.
 */
bool limits_raise(struct program *program);

#endif
