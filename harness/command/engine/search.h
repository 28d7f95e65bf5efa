/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* run --search: other schedules and fault positions for one program. */
#ifndef CQFUZZ_COMMAND_ENGINE_SEARCH_H
#define CQFUZZ_COMMAND_ENGINE_SEARCH_H

#include "command/engine/input.h"

/* Uses the file's share of the time. True if it saved a failing variant. */
bool search_variants(const struct input *input, const struct options *options);

#endif
