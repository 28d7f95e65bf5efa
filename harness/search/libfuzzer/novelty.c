// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "search/libfuzzer/novelty.h"

#include "base/random.h"

#define NR_COUNTS (1U << 20)

/* What has never run is worth this much, and what has run n times an (n + 1)th. */
enum worth {
	WORTH_LITTLE = 1 << 12,
	WORTH_SOME = 1 << 15,
	WORTH_MUCH = 1 << 16,
};

/* The kinds of the last two operations on an object, and the task of the last. */
struct history {
	uint64_t last, before;
	unsigned int task;
};

uint64_t op_kind(const struct op *op)
{
	unsigned int most = 0, value = 0;

	for_each_arg(i, op->def) {
		const struct arg_def *arg = &op->def->args[i];
		const unsigned int count = arg->is_rare ? 0 :
							  arg_nr_choices(arg);

		if (count > most) {
			most = count;
			value = op->args[i];
		}
	}
	return (uintptr_t)op->def - (uintptr_t)op_kind + value;
}

static uint64_t join(uint64_t first, uint64_t second)
{
	return random_mix(first) + second;
}

static unsigned int rate(uint64_t feature, enum worth worth,
			 enum novelty_use use)
{
	static uint16_t counts[NR_COUNTS];
	uint16_t *count = &counts[random_mix(feature) % NR_COUNTS];
	const unsigned int value = worth / (*count + 1U);

	*count += use == NOVELTY_COUNT && *count < UINT16_MAX;
	return value;
}

static unsigned int rate_next(const struct history *history, uint64_t next,
			      unsigned int task, enum novelty_use use)
{
	const uint64_t pair = join(history->last, next);

	return rate(pair * 2 + (task == history->task), WORTH_MUCH, use) +
	       rate(join(pair, history->before), WORTH_LITTLE, use);
}

static void append(struct history *history, uint64_t kind, unsigned int task)
{
	*history = (struct history){ kind, history->last, task };
}

unsigned int novelty_of_sequences(const struct program *program,
				  enum novelty_use use)
{
	static struct history histories[PROGRAM_MAX_OPS];
	/* After an unplug or a close, the same operations take other paths. */
	uint64_t teardown = 0;
	unsigned int sum = 0, task = 0;

	for (unsigned int i = 0; i < program->nr_ops; i++)
		histories[i] =
			(struct history){ .last = op_kind(&program->ops[i]) };
	for (unsigned int i = 0; i < program->nr_ops; i++) {
		const struct op *op = &program->ops[i];
		const uint64_t kind = op_kind(op), next = join(kind, teardown);

		while (i >= program->tasks[task].first_op +
				    program->tasks[task].nr_ops)
			task++;
		histories[i].task = task;
		for_each_object_arg(arg, op->def) {
			if (op->args[arg] == ARG_ABSENT)
				continue;
			sum += rate_next(&histories[op->args[arg]], next, task,
					 use);
			append(&histories[op->args[arg]], kind, task);
		}
		if (!op->def->tears_down && !op->def->reaches_any)
			continue;
		for (unsigned int each = 0; each < i; each++)
			if (program->ops[each].def->makes)
				sum += rate_next(&histories[each], next, task,
						 use);
		teardown = op->def->tears_down ? kind : teardown;
	}
	return sum;
}

/* Returns the object that the operation at @index is about, or ARG_ABSENT. */
static int subject_of(const struct program *program, int index)
{
	const struct op *op = &program->ops[index];

	return op->def->makes ? index : op_first_object(op);
}

static uint64_t kind_of_subject(const struct program *program, int index)
{
	const int subject = subject_of(program, index);

	return subject == ARG_ABSENT ? 0 : op_kind(&program->ops[subject]);
}

static bool concerns(const struct program *program, int index, int object)
{
	return object != ARG_ABSENT &&
	       (index == object || op_uses(&program->ops[index], object));
}

/* Says how likely the two operations are to meet in the same memory. */
static enum worth closeness(const struct program *program, int one, int other)
{
	const struct op *ops = program->ops;
	const int mine = subject_of(program, one);
	const int theirs = subject_of(program, other);

	if (concerns(program, one, theirs) || concerns(program, other, mine))
		return WORTH_MUCH;
	if (ops[one].def->tears_down || ops[one].def->reaches_any ||
	    ops[other].def->tears_down || ops[other].def->reaches_any)
		return WORTH_SOME;
	if (mine != ARG_ABSENT && theirs != ARG_ABSENT &&
	    (ops[mine].def->makes == ops[theirs].def->makes ||
	     concerns(program, mine, theirs) ||
	     concerns(program, theirs, mine)))
		return WORTH_SOME;
	return WORTH_LITTLE;
}

unsigned int novelty_of_rival(const struct program *program, int victim,
			      enum novelty_use use)
{
	const uint64_t kind = ~op_kind(&program->ops[victim]);
	unsigned int most = 0;

	for (int i = (int)program->tasks[program->nr_tasks - 1].first_op;
	     i < (int)program->nr_ops; i++) {
		const enum worth worth = closeness(program, victim, i);
		const uint64_t pair = join(join(kind, worth),
					   op_kind(&program->ops[i]));
		const uint64_t setting = join(kind_of_subject(program, victim),
					      kind_of_subject(program, i));
		const unsigned int value =
			rate(pair, worth, use) +
			rate(join(pair, setting), worth, use) / 4;

		most = value > most ? value : most;
	}
	return most;
}
