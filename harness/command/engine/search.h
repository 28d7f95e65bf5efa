/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * cqfuzz run --search: tries one program under other schedules and with its
 * faults in other places, to tell a fix from a race that has only moved.
 */
#ifndef CQFUZZ_COMMAND_ENGINE_SEARCH_H
#define CQFUZZ_COMMAND_ENGINE_SEARCH_H

#include "command/engine/input.h"

/* Uses the file's share of the time. Returns true if a variant failed. */
bool search_variants(const struct input *input, const struct options *options);

#endif
