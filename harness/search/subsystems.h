/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* The optional subsystems that a program needs, and those that this binary has. */
#ifndef CQFUZZ_SEARCH_SUBSYSTEMS_H
#define CQFUZZ_SEARCH_SUBSYSTEMS_H

#include "base/text.h"
#include "program/program.h"

/* Each adds those that @names lacks. @list has spaces between its words, or is NULL. */
void subsystems_add_list(struct strings *names, const char *list);
void subsystems_add_program(struct strings *names,
			    const struct program *program);
/* A search around a program may also bring in all that its target has. */
void subsystems_add_around(struct strings *names,
			   const struct program *program);

/* Each returns a subsystem that it needs and this engine lacks, or NULL. */
const char *subsystem_lacked_by_program(const struct program *program);
const char *subsystem_lacked_by_target(const struct target *target);

#endif
