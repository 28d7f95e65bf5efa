/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Every way to make a rival begins and ends its edit with these. */
#ifndef CQFUZZ_PROGRAM_RIVAL_TASK_H
#define CQFUZZ_PROGRAM_RIVAL_TASK_H

#include "program/builder.h"

/*
 * Adds the rival's task, for which the program must have room, and begins the edit.
 * Returns the index that the operation at @victim then has.
 */
static inline int rival_task_begin(struct builder *builder,
				   struct anchor victim)
{
	struct program *program = builder->program;
	const unsigned int last = program->nr_tasks - 1;

	/* Neighbouring tasks start on different CPUs, so no spinlock keeps the rival out. */
	program_swap_tasks(program, victim.actor - ACTOR_TASK, last);
	victim.actor = ACTOR_TASK + last;
	program_add_task(program);
	edit_begin(&builder->edit, program);
	return program_op_index(program, victim);
}

static inline struct place rival_place(const struct builder *builder)
{
	return (struct place){ .task = builder->program->nr_tasks - 1 };
}

/* Follows the commit. Returns the victim's index, or ARG_ABSENT if it has no rival. */
static inline int rival_task_finish(struct builder *builder, int victim)
{
	struct program *program = builder->program;
	const bool has_both = victim != ARG_ABSENT &&
			      program->tasks[program->nr_tasks - 1].nr_ops;

	program_remove_empty_tasks(program);
	return has_both ? builder->edit.new_index[victim] : ARG_ABSENT;
}

#endif
