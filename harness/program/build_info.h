/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* What the front end tells an engine or a fuzz target about its own build. */
#ifndef CQFUZZ_PROGRAM_BUILD_INFO_H
#define CQFUZZ_PROGRAM_BUILD_INFO_H

#include "program/header.h"

/* The lines of a program's header that name the code, patches and sanitizer. */
#define BUILD_INFO_HEADER "CQFUZZ_BUILD_HEADER"
#define BUILD_INFO_ROOT "CQFUZZ_BUILD_ROOT"

/* All but the finding and the trace hash. Empty with no front end. */
void build_info_header(struct program_header *header);

/*
 * The folder in which "core/cq.c", "harness/..." and "linux/..." read as they
 * were built, patches included. "." with no front end.
 */
const char *build_info_root(void);

#endif
