/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * cqfuzz run --gdb: replays a program under gdb, and stops in the code under
 * test at the finding or at a chosen step.
 */
#ifndef CQFUZZ_COMMAND_ENGINE_GDB_H
#define CQFUZZ_COMMAND_ENGINE_GDB_H

#include "command/options.h"

/* Becomes gdb, running this engine without --gdb. Returns only on failure. */
enum exit_code gdb_start(const struct options *options);

/* Returns the step to stop before, which --step or gdb's to-step has set. */
unsigned int gdb_break_step(const struct options *options);

/* gdb calls this to find the innermost frame of kernel code on this stack. */
void gdb_find_site(void);

#endif
