// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * These are the edits that the shrinker tries. Their loops run backwards, and
 * check their bounds afresh, because the best program changes under them.
 */
#include "program/shrinker.h"

/* Work that is quadratic in the operations is done only on this many. */
#define FEW_OPS 32
#define MAX_NTH_IN_OP 8

static void remove_tasks(struct shrinker *shrinker)
{
	for (unsigned int t = shrinker->best.nr_tasks; t--;) {
		program_remove_task(new_candidate(shrinker), t);
		try_with_search(shrinker);
	}
}

static void remove_faults(struct shrinker *shrinker)
{
	for (unsigned int i = shrinker->best.nr_faults; i--;) {
		program_remove_fault(new_candidate(shrinker), i);
		try_with_search(shrinker);
	}
}

static void remove_op_chunks(struct shrinker *shrinker, unsigned int size)
{
	for (unsigned int end = shrinker->best.nr_ops; end;) {
		unsigned int first = end > size ? end - size : 0;

		program_remove_ops(new_candidate(shrinker), first, end);
		if (size == 1)
			try_with_search(shrinker);
		else
			try_candidate(shrinker);
		end = first < shrinker->best.nr_ops ? first :
						      shrinker->best.nr_ops;
	}
}

/* Lets @kept stand in for @removed, which goes with whatever destroys it. */
static bool try_one_object(struct shrinker *shrinker, int removed, int kept)
{
	struct program *program = new_candidate(shrinker);
	struct edit edit;

	edit_begin(&edit, program);
	edit_drop(&edit, (unsigned int)removed);
	for (unsigned int i = 0; i < program->nr_ops; i++)
		if (program->ops[i].def->destroys &&
		    op_uses(&program->ops[i], removed))
			edit_drop(&edit, i);
	program_replace_object(program, removed, kept);
	edit_commit(&edit);
	return try_with_search(shrinker);
}

static bool merge_objects(struct shrinker *shrinker)
{
	const struct program *best = &shrinker->best;

	for (int removed = (int)best->nr_ops - 1; removed >= 0; removed--) {
		const struct object_type *type = best->ops[removed].def->makes;

		for (int kept = 0; type && kept < (int)best->nr_ops; kept++)
			if (kept != removed &&
			    best->ops[kept].def->makes == type &&
			    try_one_object(shrinker, removed, kept))
				return true;
	}
	return false;
}

/* A count over the whole run would change with every operation removed. */
static void anchor_fault(struct shrinker *shrinker, unsigned int index)
{
	const struct program *best = &shrinker->best;
	struct fault loose = best->faults[index];

	if (program_op_index(best, loose.in) >= 0)
		return;
	for (unsigned int nth = 1; nth <= loose.nth && nth <= MAX_NTH_IN_OP;
	     nth++) {
		for (unsigned int i = 0; i < best->nr_ops; i++) {
			struct fault *fault =
				&new_candidate(shrinker)->faults[index];

			fault->in = program_op_anchor(best, i);
			fault->nth = nth;
			if (try_candidate(shrinker))
				return;
		}
	}
}

void remove_parts(struct shrinker *shrinker)
{
	const struct program *best = &shrinker->best;

	remove_faults(shrinker);
	for (unsigned int i = 0; i < best->nr_faults; i++)
		anchor_fault(shrinker, i);
	remove_tasks(shrinker);
	for (unsigned int size = best->nr_ops / 2; size > 1; size /= 2)
		remove_op_chunks(shrinker, size);
	remove_op_chunks(shrinker, 1);
	while (best->nr_ops <= FEW_OPS && merge_objects(shrinker))
		;
}

/* @value is within the candidate. */
static bool try_value(struct shrinker *shrinker, int *value, int wanted)
{
	new_candidate(shrinker);
	*value = wanted;
	return try_with_search(shrinker);
}

/* Bisects, which finds the least value if the finding needs "at least n". */
static void lower_number(struct shrinker *shrinker, int *value, int min)
{
	int64_t low = min, high;

	new_candidate(shrinker);
	high = *value;
	while (low < high) {
		int64_t middle = low == min ? low : low + (high - low) / 2;

		if (try_value(shrinker, value, (int)middle))
			high = middle;
		else
			low = middle + 1;
	}
}

static void simplify_setting(struct shrinker *shrinker,
			     const struct arg_def *arg, int *value)
{
	new_candidate(shrinker);
	if (*value == arg_default(arg) ||
	    (arg->kind == ARG_OBJECT && !arg->optional) ||
	    try_value(shrinker, value, arg_default(arg)))
		return;
	if (arg->kind == ARG_NUMBER)
		lower_number(shrinker, value, arg->min);
}

static void simplify_fault(struct shrinker *shrinker, unsigned int index)
{
	const struct fault *fault = &shrinker->best.faults[index];

	if (fault->sticky) {
		new_candidate(shrinker)->faults[index].sticky = false;
		try_with_search(shrinker);
	}
	for (unsigned int nth = 1; nth < fault->nth && nth <= MAX_NTH_IN_OP;
	     nth++) {
		new_candidate(shrinker)->faults[index].nth = nth;
		try_candidate(shrinker);
	}
}

void simplify_settings(struct shrinker *shrinker)
{
	struct program *candidate = &shrinker->candidate;
	const struct program *best = &shrinker->best;
	const struct vocabulary *words = vocabulary();

	for (unsigned int i = 0; i < words->nr_device_options; i++)
		simplify_setting(shrinker, &words->device_options[i]->arg,
				 &candidate->device[i]);
	for (unsigned int i = 0; i < best->nr_ops; i++)
		for_each_arg(a, best->ops[i].def)
			simplify_setting(shrinker, &best->ops[i].def->args[a],
					 &candidate->ops[i].args[a]);
	for (unsigned int i = 0; i < best->nr_faults; i++)
		simplify_fault(shrinker, i);
}

/* Moves @count operations of one task, from @first on, to just after @place. */
static bool try_move(struct shrinker *shrinker, unsigned int first,
		     unsigned int count, struct place place)
{
	struct program *program = new_candidate(shrinker);
	struct edit edit;

	edit_begin(&edit, program);
	for (unsigned int i = 0; i < program->nr_ops; i++)
		edit.places[i].rank *= 2;
	for (unsigned int i = first; i < first + count; i++)
		edit.places[i] = (struct place){ place.task,
						 2 * place.rank + 1 };
	edit_commit(&edit);
	program_remove_empty_tasks(program);
	return try_candidate(shrinker);
}

static bool try_moves(struct shrinker *shrinker, unsigned int first,
		      unsigned int count)
{
	const struct program *best = &shrinker->best;
	enum actor home = program_op_anchor(best, first).actor;

	for (unsigned int t = 0; t < best->nr_tasks; t++) {
		if (count > 1 && ACTOR_TASK + t == home)
			continue;
		for (unsigned int rank = best->tasks[t].nr_ops + 1;
		     rank-- && has_budget(shrinker);)
			if (try_move(shrinker, first, count,
				     (struct place){ t, rank }))
				return true;
	}
	return false;
}

/* With no switch, the first task runs first, so a swap may save one. */
static void swap_tasks(struct shrinker *shrinker)
{
	for (unsigned int b = 1; b < shrinker->best.nr_tasks; b++) {
		for (unsigned int a = 0; a < b; a++) {
			program_swap_tasks(new_candidate(shrinker), a, b);
			try_with_search(shrinker);
		}
	}
}

void rearrange_tasks(struct shrinker *shrinker)
{
	const struct program *best = &shrinker->best;

	if (best->nr_ops > FEW_OPS)
		return;
	for (unsigned int t = best->nr_tasks; t--;)
		if (t < best->nr_tasks && best->tasks[t].nr_ops > 1)
			try_moves(shrinker, best->tasks[t].first_op,
				  best->tasks[t].nr_ops);
	for (unsigned int i = 0; i < best->nr_ops; i++)
		try_moves(shrinker, i, 1);
	if (best->schedule.nr_switches)
		swap_tasks(shrinker);
}
