/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Rearranging operations. While a draft is open, each operation keeps its index
 * and only its place changes. Closing sorts them, and makes arguments, faults
 * and switches follow their operations.
 */
#ifndef CQFUZZ_PROGRAM_DRAFT_H
#define CQFUZZ_PROGRAM_DRAFT_H

#include "program/program.h"

#define TASK_DROPPED SIM_MAX_TASKS

/* A task runs its operations by rank, and those of one rank by index. */
struct place {
	unsigned int task;
	unsigned int rank;
};

struct draft {
	struct program *program;
	struct place places[PROGRAM_MAX_OPS];
	/* Once closed: where each operation went, or ARG_ABSENT. */
	int new_index[PROGRAM_MAX_OPS];
};

/* Ranks start as units, so rank 0 is before a task's first operation. */
void draft_open(struct draft *draft, struct program *program);

/* Gives the copy of @op a new label. ARG_ABSENT if the program is full. */
int draft_add(struct draft *draft, const struct op *op, struct place place);

/* Closing also drops what cannot do without it, and what is anchored there. */
static inline void draft_drop(struct draft *draft, unsigned int index)
{
	draft->places[index].task = TASK_DROPPED;
}

void draft_close(struct draft *draft);

/* Adds an empty task, if there is room. */
bool program_add_task(struct program *program);

/* Passes @to wherever @from was, unless that is to @to's own maker. */
void program_replace_object(struct program *program, int from, int to);

/* None of the rest may be called while a draft is open. */
void program_remove_task(struct program *program, unsigned int task);
void program_remove_empty_tasks(struct program *program);
void program_swap_tasks(struct program *program, unsigned int a,
			unsigned int b);
void program_remove_fault(struct program *program, unsigned int index);
void schedule_remove(struct schedule *schedule, unsigned int first,
		     unsigned int count);
/*
 * Numbers the objects of each type from 0, in the order of the text. Tasks are
 * lettered likewise, unless someone has given one a longer name.
 */
void program_relabel(struct program *program);

#endif
