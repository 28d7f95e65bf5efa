/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * What the engine knows of its own build. It stamps each saved finding with
 * that, and tells the user when a file was saved from another build.
 */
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

/* Makes the header for a program in which this build gave @report's finding. */
void build_header(struct program_header *header, const struct report *report);

/* Notes each way in which @input was saved from another build. */
void build_note_differences(const struct input *input);
/* Returns whether @input names this version of the code, and just these patches. */
bool build_is_as_saved(const struct input *input);

#endif
