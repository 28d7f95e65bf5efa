/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Where the front end finds its sources and keeps its builds. All paths are
 * absolute, and several commands may use the cache at once.
 */
#ifndef CQFUZZ_COMMAND_FRONT_PLACES_H
#define CQFUZZ_COMMAND_FRONT_PLACES_H

#include "base/files.h"
#include "command/options.h"

/* Returns the checkout, or the installed copy of it. */
const char *sources_folder(void);
/* Returns the path of a script in harness/command/front/scripts. */
const char *script_path(const char *name);
const char *cache_folder(void);

/*
 * Returns a folder in the cache for this command alone. It lasts while the
 * command, or what it has become by exec, is running. A later command removes it.
 */
const char *scratch_folder(void);

/* Keeps other commands from removing a folder of the cache for that long too. */
void folder_hold(const char *path);

/*
 * Returns the targets that @options name, or else all that need no optional
 * subsystem. Exits if one does not exist.
 */
struct strings chosen_targets(const struct options *options);

#endif
