/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * cqfuzz run --search: tries one program under other schedules and with its
 * faults in other places, to tell a fix from a race that has only moved.
 */
#ifndef CQFUZZ_COMMAND_ENGINE_SEARCH_H
#define CQFUZZ_COMMAND_ENGINE_SEARCH_H

#include "command/engine/input.h"

/*
 * Returns whether this run of @input leaves nothing to search for: it has the
 * finding that the file was saved with, or any new one if the file names none.
 */
bool search_is_done(const struct input *input, const struct run_result *result);

/*
 * Uses the file's share of the time, and saves the variants that fail. @so_far is
 * the verdict on the file as it stands, and the result is no better than that.
 */
enum exit_code search_variants(const struct input *input,
			       const struct options *options,
			       enum exit_code so_far);

#endif
