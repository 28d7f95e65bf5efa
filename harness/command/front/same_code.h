/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Tells a change to the code of a file from one to its comments and layout. */
#ifndef CQFUZZ_COMMAND_FRONT_SAME_CODE_H
#define CQFUZZ_COMMAND_FRONT_SAME_CODE_H

#include "base/types.h"

/*
 * Returns true only if the two texts of C differ in nothing but their comments
 * and the amount of white space. It overwrites both. Either may be NULL.
 */
bool is_same_code(char *before, char *after);

#endif
