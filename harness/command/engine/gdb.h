/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* run --gdb. */
#ifndef CQFUZZ_COMMAND_ENGINE_GDB_H
#define CQFUZZ_COMMAND_ENGINE_GDB_H

#include "command/options.h"

/* Becomes gdb, running this engine without --gdb. Returns only on failure. */
enum exit_code gdb_start(const struct options *options);

/* The step to stop before: that of --step, or what gdb's to-step has set. */
unsigned int gdb_break_step(const struct options *options);

/* For gdb to call: finds the innermost frame of kernel code on this stack. */
void gdb_find_site(void);

#endif
