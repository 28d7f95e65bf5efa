/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The front end knows which code, patches and sanitizer it has built, and
 * passes that in the environment. This module reads it in an engine or a fuzz
 * target, so that a saved finding can say what it ran on.
 */
#ifndef CQFUZZ_PROGRAM_BUILD_INFO_H
#define CQFUZZ_PROGRAM_BUILD_INFO_H

#include "program/header.h"

/* This variable holds the header lines for the code, patches and sanitizer. */
#define BUILD_INFO_HEADER "CQFUZZ_BUILD_HEADER"
#define BUILD_INFO_ROOT "CQFUZZ_BUILD_ROOT"
/* If this is set, the engine only says which subsystems its command needs. */
#define BUILD_INFO_ASK_SUBSYSTEMS "CQFUZZ_ASK_SUBSYSTEMS"

/* Fills in all but the finding and the trace hash, if there is a front end. */
void build_info_header(struct program_header *header);

/*
 * Returns the folder in which "core/cq.c", "harness/..." and "linux/..." read
 * as they were built, patches included. With no front end, that is ".".
 */
const char *build_info_root(void);

#endif
