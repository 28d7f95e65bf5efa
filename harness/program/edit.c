// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "program/edit.h"

#include <string.h>

#include "program/names.h"

void edit_begin(struct edit *edit, struct program *program)
{
	edit->program = program;
	for (unsigned int t = 0; t < program->nr_tasks; t++) {
		const struct task *task = &program->tasks[t];

		for (unsigned int i = 0; i < task->nr_ops; i++)
			edit->places[task->first_op + i] =
				(struct place){ t, i + 1 };
	}
}

/* Gives the operation at @index the least label that no earlier one has. */
static void label_op(struct program *program, unsigned int index)
{
	struct op *op = &program->ops[index];
	bool taken[PROGRAM_MAX_OPS] = { false };

	for (const struct op *other = program->ops; other < op; other++)
		if (op->def->makes && other->def->makes == op->def->makes &&
		    other->label < PROGRAM_MAX_OPS)
			taken[other->label] = true;
	for (op->label = 0; taken[op->label];)
		op->label++;
}

int edit_add(struct edit *edit, const struct op *op, struct place place)
{
	struct program *program = edit->program;
	unsigned int index = program->nr_ops;

	if (index == PROGRAM_MAX_OPS)
		return ARG_ABSENT;
	program->ops[index] = *op;
	label_op(program, index);
	edit->places[index] = place;
	program->nr_ops++;
	return (int)index;
}

static bool needs_dropped(const struct edit *edit, const struct op *op)
{
	for_each_object_arg(i, op->def)
		if (!op->def->args[i].optional &&
		    edit->places[op->args[i]].task == TASK_DROPPED)
			return true;
	return false;
}

static void drop_dependents(struct edit *edit)
{
	const struct program *program = edit->program;
	bool again = true;

	while (again) {
		again = false;
		for (unsigned int i = 0; i < program->nr_ops; i++) {
			if (edit->places[i].task == TASK_DROPPED ||
			    !needs_dropped(edit, &program->ops[i]))
				continue;
			edit_drop(edit, i);
			again = true;
		}
	}
}

static bool comes_before(struct place a, struct place b)
{
	return a.task != b.task ? a.task < b.task : a.rank < b.rank;
}

/* An insertion sort is stable, and is linear when little has moved. */
static unsigned int sort_kept(const struct edit *edit, unsigned int *order)
{
	const struct place *places = edit->places;
	unsigned int count = 0;

	for (unsigned int i = 0; i < edit->program->nr_ops; i++) {
		unsigned int at = count;

		if (places[i].task == TASK_DROPPED)
			continue;
		for (; at && comes_before(places[i], places[order[at - 1]]);
		     at--)
			order[at] = order[at - 1];
		order[at] = i;
		count++;
	}
	return count;
}

static void move_ops(struct edit *edit, const unsigned int *order,
		     unsigned int count)
{
	struct program *program = edit->program;
	struct op old[PROGRAM_MAX_OPS];

	memcpy(old, program->ops, program->nr_ops * sizeof(old[0]));
	for (unsigned int i = 0; i < count; i++) {
		struct op *op = &program->ops[i];

		*op = old[order[i]];
		for_each_object_arg(a, op->def)
			if (op->args[a] != ARG_ABSENT)
				op->args[a] = edit->new_index[op->args[a]];
	}
	program->nr_ops = count;
}

/* Calls @follow on each anchor, and removes those that it returns false for. */
static void filter_anchors(struct program *program,
			   bool (*follow)(struct anchor *, const void *),
			   const void *context)
{
	struct schedule *schedule = &program->schedule;
	unsigned int kept = 0;

	for (unsigned int i = 0; i < program->nr_faults; i++)
		if (follow(&program->faults[i].in, context))
			program->faults[kept++] = program->faults[i];
	program->nr_faults = kept;

	kept = 0;
	for (unsigned int i = 0; i < schedule->nr_switches; i++) {
		struct sim_switch sw = schedule->switches[i];
		struct anchor to = { sw.to, 0 };

		if (!follow(&sw.in, context) || !follow(&to, context))
			continue;
		sw.to = to.actor;
		schedule->switches[kept++] = sw;
	}
	schedule->nr_switches = kept;
}

struct commit {
	const struct edit *edit;
	unsigned int first_op[SIM_MAX_TASKS + 1];
};

/* The program's tasks are still the old ones here. */
static bool follow_op(struct anchor *anchor, const void *context)
{
	const struct commit *commit = context;
	const struct edit *edit = commit->edit;
	int index = program_op_index(edit->program, *anchor);
	unsigned int task;

	if (index < 0)
		return true;
	task = edit->places[index].task;
	if (task == TASK_DROPPED)
		return false;
	anchor->actor = ACTOR_TASK + task;
	anchor->unit = (unsigned int)edit->new_index[index] -
		       commit->first_op[task] + 1;
	return true;
}

void edit_commit(struct edit *edit)
{
	struct program *program = edit->program;
	struct commit commit = { .edit = edit };
	unsigned int order[PROGRAM_MAX_OPS], count;

	drop_dependents(edit);
	count = sort_kept(edit, order);
	for (unsigned int i = 0; i < program->nr_ops; i++)
		edit->new_index[i] = ARG_ABSENT;
	for (unsigned int i = 0; i < count; i++) {
		edit->new_index[order[i]] = (int)i;
		commit.first_op[edit->places[order[i]].task + 1]++;
	}
	for (unsigned int t = 0; t < program->nr_tasks; t++)
		commit.first_op[t + 1] += commit.first_op[t];

	filter_anchors(program, follow_op, &commit);
	move_ops(edit, order, count);
	for (unsigned int t = 0; t < program->nr_tasks; t++) {
		program->tasks[t].first_op = commit.first_op[t];
		program->tasks[t].nr_ops = commit.first_op[t + 1] -
					   commit.first_op[t];
	}
}

bool program_add_task(struct program *program)
{
	struct names actors = actor_names(program);
	char letter = 'a';

	if (program->nr_tasks == SIM_MAX_TASKS)
		return false;
	while (names_find(&actors, (struct word){ &letter, 1 }) >= 0)
		letter++;
	program->tasks[program->nr_tasks++] = (struct task){
		.name = { letter },
		.first_op = program->nr_ops,
	};
	return true;
}

void program_replace_object(struct program *program, int from, int to)
{
	for (int i = 0; i < (int)program->nr_ops; i++) {
		struct op *op = &program->ops[i];

		for_each_object_arg(a, op->def)
			if (op->args[a] == from && i != to)
				op->args[a] = to;
	}
}

static bool follow_removal(struct anchor *anchor, const void *context)
{
	enum actor removed = *(const enum actor *)context;

	if (anchor->actor == removed)
		return false;
	if (actor_is_task(anchor->actor) && anchor->actor > removed)
		anchor->actor--;
	return true;
}

void program_remove_ops(struct program *program, unsigned int first,
			unsigned int end)
{
	struct edit edit;

	edit_begin(&edit, program);
	for (unsigned int i = first; i < end; i++)
		edit_drop(&edit, i);
	edit_commit(&edit);
}

void program_remove_task(struct program *program, unsigned int task)
{
	struct task *removed = &program->tasks[task];
	enum actor actor = ACTOR_TASK + task;
	struct edit edit;

	edit_begin(&edit, program);
	for (unsigned int i = 0; i < removed->nr_ops; i++)
		edit_drop(&edit, removed->first_op + i);
	edit_commit(&edit);
	filter_anchors(program, follow_removal, &actor);
	program->nr_tasks--;
	memmove(removed, removed + 1,
		(program->nr_tasks - task) * sizeof(*removed));
}

void program_remove_empty_tasks(struct program *program)
{
	for (unsigned int t = program->nr_tasks; t--;)
		if (!program->tasks[t].nr_ops)
			program_remove_task(program, t);
}

/* Anchors with a unit have followed their operations already. */
static bool follow_swap(struct anchor *anchor, const void *context)
{
	const enum actor *pair = context;

	if (!anchor->unit &&
	    (anchor->actor == pair[0] || anchor->actor == pair[1]))
		anchor->actor = pair[0] + pair[1] - anchor->actor;
	return true;
}

void program_swap_tasks(struct program *program, unsigned int a, unsigned int b)
{
	const enum actor pair[] = { ACTOR_TASK + a, ACTOR_TASK + b };
	struct edit edit;

	edit_begin(&edit, program);
	for (unsigned int i = 0; i < program->nr_ops; i++) {
		unsigned int *task = &edit.places[i].task;

		if (*task == a || *task == b)
			*task = a + b - *task;
	}
	edit_commit(&edit);
	filter_anchors(program, follow_swap, pair);
}

void program_remove_fault(struct program *program, unsigned int index)
{
	struct fault *fault = &program->faults[index];

	program->nr_faults--;
	memmove(fault, fault + 1,
		(program->nr_faults - index) * sizeof(*fault));
}

void schedule_remove(struct schedule *schedule, unsigned int first,
		     unsigned int count)
{
	struct sim_switch *sw = &schedule->switches[first];

	schedule->nr_switches -= count;
	memmove(sw, sw + count, (schedule->nr_switches - first) * sizeof(*sw));
}

void program_relabel(struct program *program)
{
	bool named = false, hides_thread = false;

	for (unsigned int i = 0; i < program->nr_ops; i++)
		label_op(program, i);
	for (unsigned int t = 0; t < program->nr_tasks; t++) {
		const char *name = program->tasks[t].name;

		named |= name[1] != '\0';
		for (enum actor a = ACTOR_THREAD; a < NR_ACTORS; a++)
			hides_thread |= name[1] &&
					!strcasecmp(name, sim_actor_name(a));
	}
	for (unsigned int t = 0;
	     (!named || hides_thread) && t < program->nr_tasks; t++)
		memcpy(program->tasks[t].name,
		       (char[]){ (char)('a' + t), '\0' }, 2);
}
