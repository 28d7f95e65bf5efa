/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * An edit adds, moves and drops operations without breaking what refers to
 * them. Between edit_begin() and edit_commit(), each operation keeps its index
 * and only its place changes. The commit sorts the operations, and makes
 * arguments, faults and switches follow them, so the program is valid again.
 */
#ifndef CQFUZZ_PROGRAM_EDIT_H
#define CQFUZZ_PROGRAM_EDIT_H

#include "program/program.h"

#define TASK_DROPPED SIM_MAX_TASKS

/* A task runs its operations by rank, and those of one rank by index. */
struct place {
	unsigned int task;
	unsigned int rank;
};

struct edit {
	struct program *program;
	struct place places[PROGRAM_MAX_OPS];
	/* After the commit, this has each operation's index, or ARG_ABSENT. */
	int new_index[PROGRAM_MAX_OPS];
};

/* Ranks start from 1, so rank 0 is before a task's first operation. */
void edit_begin(struct edit *edit, struct program *program);

/* Adds a copy of @op with a new label, or returns ARG_ABSENT if it cannot. */
int edit_add(struct edit *edit, const struct op *op, struct place place);

/* The commit also drops what needs this operation, or is placed in it. */
static inline void edit_drop(struct edit *edit, unsigned int index)
{
	edit->places[index].task = TASK_DROPPED;
}

/* Drops the operation at @first, and all with a higher index. */
static inline void edit_drop_from(struct edit *edit, unsigned int first)
{
	for (unsigned int i = first; i < edit->program->nr_ops; i++)
		edit_drop(edit, i);
}

void edit_commit(struct edit *edit);

/* Adds an empty task, if there is room. */
bool program_add_task(struct program *program);

/* Passes @to wherever @from was, unless that is to @to's own maker. */
void program_replace_object(struct program *program, int from, int to);

/* None of the rest may be called while an edit is in progress. */
/* Removes the operations from @first up to @end, with whatever needs them. */
void program_remove_ops(struct program *program, unsigned int first,
			unsigned int end);
void program_remove_task(struct program *program, unsigned int task);
void program_remove_empty_tasks(struct program *program);
void program_swap_tasks(struct program *program, unsigned int a,
			unsigned int b);
void program_remove_fault(struct program *program, unsigned int index);
void schedule_remove(struct schedule *schedule, unsigned int first,
		     unsigned int count);
/*
 * Numbers the objects of each type from 0, in the order of the text. Tasks are
 * lettered likewise, unless someone has given one a longer name. A name such as
 * "thread0" goes all the same, since it would hide that thread from switches.
 */
void program_relabel(struct program *program);

#endif
