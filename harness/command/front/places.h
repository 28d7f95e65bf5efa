/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Where the front end finds its sources and tools, and keeps its builds. */
#ifndef CQFUZZ_COMMAND_FRONT_PLACES_H
#define CQFUZZ_COMMAND_FRONT_PLACES_H

#include "command/front/util.h"

/* The checkout, or the installed copy of it. All paths here are absolute. */
const char *sources_folder(void);
const char *cache_folder(void);

/*
 * A folder in the cache for this command alone. It lasts while the command, or
 * what it has become by exec, is running; a later command clears it away.
 */
const char *scratch_folder(void);

/* A name in PATH, or a path. */
const char *clang_command(void);
const char *symbolizer_path(void);

/* The targets that @options name, or all. Exits if one does not exist. */
struct strings chosen_targets(const struct options *options);

#endif
