/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * What a target lets the generator and the mutator choose, besides its weights.
 * Without a target they choose what needs no optional subsystem.
 */
#ifndef CQFUZZ_PROGRAM_TARGET_H
#define CQFUZZ_PROGRAM_TARGET_H

#include "base/random.h"
#include "program/program.h"

/* Returns whether @target is linked with all that @def needs. */
bool target_has_op(const struct target *target, const struct op_def *def);
bool target_has_fault_site(const struct target *target,
			   const struct fault_site *site);

/* Returns whether the device option at @index may have more than one value. */
bool target_varies(const struct target *target, unsigned int index);
/* Gives the device option at @index one of the values that the target allows. */
void target_choose_option(struct program *program, unsigned int index,
			  struct rng *rng);
/* Does so for each option of which the target lists the values. */
void target_fix_options(struct program *program, struct rng *rng);

#endif
