// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "program/program.h"

#include <string.h>

#include "base/text.h"
#include "program/names.h"

void program_init(struct program *program)
{
	const struct vocabulary *words = vocabulary();

	program->target = NULL;
	memset(program->device, 0, sizeof(program->device));
	for (unsigned int i = 0; i < words->nr_device_options; i++)
		program->device[i] = words->device_options[i]->arg.fallback;
	program->nr_tasks = 0;
	program->nr_ops = 0;
	program->nr_faults = 0;
	schedule_init(&program->schedule);
}

void schedule_init(struct schedule *schedule)
{
	memset(schedule, 0, offsetof(struct schedule, switches));
}

void schedule_copy(struct schedule *to, const struct schedule *from)
{
	memmove(to, from,
		offsetof(struct schedule, switches) +
			from->nr_switches * sizeof(from->switches[0]));
}

/* Each ends with a count, and then an array of which only so many items are in use. */
#define HEAD(first, array) \
	(offsetof(struct program, array) - offsetof(struct program, first))
#define PART(first, count, array)                              \
	{ offsetof(struct program, first), HEAD(first, array), \
	  offsetof(struct program, count),                     \
	  sizeof(((struct program *)NULL)->array[0]) }

static const struct part {
	size_t offset, head_size, count_offset, item_size;
} parts[] = {
	PART(target, nr_tasks, tasks),
	PART(nr_ops, nr_ops, ops),
	PART(nr_faults, nr_faults, faults),
	PART(schedule, schedule.nr_switches, schedule.switches),
};

#define for_each_part(part)                                                   \
	for (const struct part *part = parts; part < parts + COUNT_OF(parts); \
	     part++)

/* @start is where the part begins, be it in a program or in a packed copy. */
static size_t size_of(const struct part *part, const char *start)
{
	unsigned int count;

	memcpy(&count, start + part->count_offset - part->offset,
	       sizeof(count));
	return part->head_size + count * part->item_size;
}

void program_copy(struct program *to, const struct program *from)
{
	for_each_part(part) {
		const char *start = (const char *)from + part->offset;

		memmove((char *)to + part->offset, start, size_of(part, start));
	}
}

char *program_pack(const struct program *program)
{
	const char *whole = (const char *)program;
	char *packed, *end;
	size_t size = 0;

	for_each_part(part)
		size += size_of(part, whole + part->offset);
	packed = end = allocate(size, 1);
	for_each_part(part)
		end = mempcpy(end, whole + part->offset,
			      size_of(part, whole + part->offset));
	return packed;
}

void program_unpack(struct program *program, const char *packed)
{
	for_each_part(part) {
		const size_t size = size_of(part, packed);

		memcpy((char *)program + part->offset, packed, size);
		packed += size;
	}
}

static bool task_equal(const struct task *a, const struct task *b)
{
	return a->first_op == b->first_op && a->nr_ops == b->nr_ops &&
	       !strcmp(a->name, b->name);
}

static bool op_equal(const struct op *a, const struct op *b)
{
	return a->def == b->def && (!a->def->makes || a->label == b->label) &&
	       !memcmp(a->args, b->args, op_nr_args(a->def) * sizeof(int));
}

static bool fault_equal(const struct fault *a, const struct fault *b)
{
	return a->site == b->site && a->in.actor == b->in.actor &&
	       a->in.unit == b->in.unit && a->nth == b->nth &&
	       a->sticky == b->sticky;
}

static bool schedule_equal(const struct schedule *a, const struct schedule *b)
{
	return a->strategy == b->strategy &&
	       (!a->strategy || a->seed == b->seed) &&
	       a->nr_switches == b->nr_switches &&
	       !memcmp(a->switches, b->switches,
		       a->nr_switches * sizeof(a->switches[0]));
}

bool program_equal(const struct program *a, const struct program *b)
{
	bool equal = a->target == b->target && a->nr_tasks == b->nr_tasks &&
		     a->nr_ops == b->nr_ops && a->nr_faults == b->nr_faults &&
		     !memcmp(a->device, b->device, sizeof(a->device)) &&
		     schedule_equal(&a->schedule, &b->schedule);

	for (unsigned int i = 0; equal && i < a->nr_tasks; i++)
		equal = task_equal(&a->tasks[i], &b->tasks[i]);
	for (unsigned int i = 0; equal && i < a->nr_ops; i++)
		equal = op_equal(&a->ops[i], &b->ops[i]);
	for (unsigned int i = 0; equal && i < a->nr_faults; i++)
		equal = fault_equal(&a->faults[i], &b->faults[i]);
	return equal;
}

struct anchor program_op_anchor(const struct program *program,
				unsigned int index)
{
	for (unsigned int i = 0; i < program->nr_tasks; i++) {
		const struct task *task = &program->tasks[i];

		if (index < task->first_op + task->nr_ops)
			return (struct anchor){ ACTOR_TASK + i,
						index - task->first_op + 1 };
	}
	return (struct anchor){ ACTOR_NONE, 0 };
}

static const struct task *task_of(const struct program *program,
				  enum actor actor)
{
	if (!actor_is_task(actor) || actor >= ACTOR_TASK + program->nr_tasks)
		return NULL;
	return &program->tasks[actor - ACTOR_TASK];
}

int program_op_index(const struct program *program, struct anchor anchor)
{
	const struct task *task = task_of(program, anchor.actor);

	if (!task || !anchor.unit || anchor.unit > task->nr_ops)
		return -1;
	return (int)(task->first_op + anchor.unit - 1);
}

const char *program_actor_name(const struct program *program, enum actor actor)
{
	const struct task *task = task_of(program, actor);

	return task ? task->name : sim_actor_name(actor);
}

int program_device(const struct program *program,
		   const struct device_option *option)
{
	const struct vocabulary *words = vocabulary();

	if (option->arg.is_forced)
		return option->arg.forced;
	for (unsigned int i = 0; i < words->nr_device_options; i++)
		if (words->device_options[i] == option)
			return program->device[i];
	return option->arg.fallback;
}

static int find_cpus_option(void)
{
	return names_find(&device_option_names, (struct word){ "cpus", 4 });
}

unsigned int program_cpus(const struct program *program)
{
	const int i = find_cpus_option();

	return i < 0 ? 1 : (unsigned int)program->device[i];
}

void program_set_cpus(struct program *program, unsigned int cpus)
{
	program->device[find_cpus_option()] = (int)cpus;
}

bool program_uses(const struct program *program, const char *subsystem)
{
	const size_t length = strlen(subsystem);
	const struct vocabulary *words = vocabulary();

	for (unsigned int i = 0; i < words->nr_device_options; i++) {
		const struct arg_def *arg = &words->device_options[i]->arg;

		if (arg->subsystems &&
		    list_has(arg->subsystems[program->device[i]], subsystem,
			     length))
			return true;
	}
	for (unsigned int i = 0; i < program->nr_ops; i++)
		if (list_has(program->ops[i].def->subsystems, subsystem,
			     length))
			return true;
	return false;
}
