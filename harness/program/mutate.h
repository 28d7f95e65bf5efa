/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The mutator makes the random changes that libFuzzer asks for. Each keeps the
 * program valid, and the same program and seed give the same result.
 */
#ifndef CQFUZZ_PROGRAM_MUTATE_H
#define CQFUZZ_PROGRAM_MUTATE_H

#include "program/program.h"

/*
 * This uses the operations of program->target, so a fuzz target sets that
 * first. An empty program is replaced with a generated one.
 */
void program_mutate(struct program *program, uint64_t seed);
/* Makes one small change, and keeps the schedule. */
void program_edit(struct program *program, uint64_t seed);
/* Gives one operation, old or new, a task of its own. Returns false if there is no room. */
bool program_hive_off(struct program *program, uint64_t seed);

/*
 * Adds a last task, the rival, that works on the objects of another task's operation
 * or on ones near them. Returns that operation's index, or ARG_ABSENT if it failed.
 */
int program_add_rival(struct program *program, uint64_t seed);
/* Does the same with a rival that destroys all objects. */
int program_add_ending(struct program *program, uint64_t seed);

/* This names one operation of some other program, the donor. */
struct loan {
	const struct program *donor;
	int op;
};

/*
 * Does the same for the operation at @victim. The rival does what each of the @count
 * @loans does, to the victim's objects as far as they fit. Each program has one task.
 */
int program_borrow_rival(struct program *program, int victim,
			 const struct loan *loans, unsigned int count,
			 uint64_t seed);

/*
 * Drops from such a program what has no bearing on the objects of the two, since that
 * only makes each run longer. Returns the new index of @victim.
 */
int program_slice(struct program *program, int victim);

/* Splices part of @donor, with the objects that it needs, into @program. */
void program_crossover(struct program *program, const struct program *donor,
		       uint64_t seed);

/* Replaces the schedule, switches included, with a strategy and a seed. */
void program_reschedule(struct program *program, uint64_t seed);

#endif
