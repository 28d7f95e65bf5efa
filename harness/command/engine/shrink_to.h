/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* The shrinker, with the session's runs as its oracle. */
#ifndef CQFUZZ_COMMAND_ENGINE_SHRINK_TO_H
#define CQFUZZ_COMMAND_ENGINE_SHRINK_TO_H

#include "run/run.h"

#define KEEP_NO_OPTION (-1)

/*
 * Cuts @program down to what @finding needs, and runs it once more with @options.
 * Returns the finding in @result, or NULL if it does not repeat. The device option
 * with the index @kept stays as it is, unless that is KEEP_NO_OPTION.
 */
const struct finding *shrink_to(struct program *program, int kept,
				const struct finding *finding,
				struct run_options options,
				struct run_result *result);

#endif
