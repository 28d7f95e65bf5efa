/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The optional subsystems of a Linux tree, such as rxe, are linked only into the
 * engines that need them. Every engine can parse every program, so the front end
 * asks the plain one what a command needs, and then builds that.
 */
#ifndef CQFUZZ_COMMAND_ENGINE_SUBSYSTEMS_H
#define CQFUZZ_COMMAND_ENGINE_SUBSYSTEMS_H

#include "command/options.h"
#include "search/subsystems.h"

#define LACKING_SUBSYSTEM \
	"Linux's %s, which this code under test lacks: is --linux DIR missing?"

/* Prints the subsystems of the command's programs or target, one on each line. */
void subsystems_print_needed(const struct options *options);

#endif
