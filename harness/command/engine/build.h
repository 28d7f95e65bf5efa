/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* This build of the code under test, against the one that a header names. */
#ifndef CQFUZZ_COMMAND_ENGINE_BUILD_H
#define CQFUZZ_COMMAND_ENGINE_BUILD_H

#include "command/engine/input.h"

#if defined(CQFUZZ_ASAN)
#define BUILD_SANITIZER "address"
#elif defined(CQFUZZ_TSAN)
#define BUILD_SANITIZER "thread"
#else
#define BUILD_SANITIZER "none"
#endif

/* This very program. */
const char *build_engine_path(void);

/* The header for a program in which this build gave @report's finding. */
void build_header(struct program_header *header, const struct report *report);

/* Notes each way in which @input was saved from another build. */
void build_note_differences(const struct input *input);

#endif
