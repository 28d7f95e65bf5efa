/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Which optional subsystems of a Linux tree, such as rxe, a command has to build.
 * A target's come from the subsystem.mk files, and a program's from the engine.
 */
#ifndef CQFUZZ_COMMAND_FRONT_SUBSYSTEMS_H
#define CQFUZZ_COMMAND_FRONT_SUBSYSTEMS_H

#include "command/front/process.h"

/* Adds to @subsystems those of @target that it lacks. Returns how many @target has. */
unsigned int subsystems_add_target(struct strings *subsystems,
				   const char *target);
/* Returns whether @target has a subsystem that leaves many data races unmarked. */
bool subsystems_are_unmarked(const char *target);
/* Returns those that @engine, a process of the plain engine, needs for its command. */
struct strings subsystems_ask(struct process engine);

/* Returns the name by which build_make() builds an engine with @subsystems. */
const char *subsystems_engine(struct strings subsystems);

#endif
