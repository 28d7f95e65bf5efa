/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * A program is one input: a device, tasks with their operations, faults and a
 * schedule. It holds no pointer into itself and owns no memory, so it can be
 * copied freely and needs no release.
 */
#ifndef CQFUZZ_PROGRAM_PROGRAM_H
#define CQFUZZ_PROGRAM_PROGRAM_H

#include "program/vocabulary.h"
#include "sim/schedule.h"

/* This build prints this version, and reads none that is newer. */
#define PROGRAM_VERSION 1

/* The limit on operations is for all tasks together. */
#define PROGRAM_MAX_OPS 512
#define PROGRAM_MAX_FAULTS 16
#define PROGRAM_MAX_DEVICE_OPTIONS 16
#define PROGRAM_MAX_NAME 64
/* No label, unit or nth is larger than this. */
#define PROGRAM_MAX_COUNT 9999999

struct op {
	const struct op_def *def;
	/*
	 * Each is a number, a choice's index, or an object. An object is the
	 * index in @ops of the one operation that makes it (its maker), which
	 * may be in any task, or ARG_ABSENT.
	 */
	int args[OP_MAX_ARGS];
	/* The object that it makes has this number: 3 for "cq3". */
	unsigned int label;
};

/* Returns the object that is @op's first argument, or ARG_ABSENT. */
static inline int op_first_object(const struct op *op)
{
	return op->def->args[0].kind == ARG_OBJECT ? op->args[0] : ARG_ABSENT;
}

static inline bool op_uses(const struct op *op, int object)
{
	for_each_object_arg(i, op->def)
		if (op->args[i] == object)
			return true;
	return false;
}

/* Task n is ACTOR_TASK + n on CPU n % cpus, and owns a slice of @ops. */
struct task {
	char name[PROGRAM_MAX_NAME];
	unsigned int first_op;
	unsigned int nr_ops;
};

/*
 * The @nth (from 1) visit to @site within @in fails, and every later visit
 * anywhere too if @sticky. A unit of 0 is all units of that actor, and
 * ACTOR_NONE is the whole run.
 */
struct fault {
	const struct fault_site *site;
	struct anchor in;
	unsigned int nth;
	bool sticky;
};

struct program {
	/* The target only guides mutation, and may be NULL. */
	const struct target *target;
	/* The values are in the order of vocabulary()->device_options. */
	int device[PROGRAM_MAX_DEVICE_OPTIONS];
	unsigned int nr_tasks;
	struct task tasks[SIM_MAX_TASKS];
	unsigned int nr_ops;
	struct op ops[PROGRAM_MAX_OPS];
	unsigned int nr_faults;
	struct fault faults[PROGRAM_MAX_FAULTS];
	struct schedule schedule;
};

/* Makes a program with no tasks, faults or switches, on the default device. */
void program_init(struct program *program);
void schedule_init(struct schedule *schedule);
/* These touch only the parts in use, so they cost far less than "=". */
void program_copy(struct program *to, const struct program *from);
void schedule_copy(struct schedule *to, const struct schedule *from);
/* A packed copy has only those parts, and is the caller's to free. */
char *program_pack(const struct program *program);
void program_unpack(struct program *program, const char *packed);
bool program_equal(const struct program *a, const struct program *b);

/* Returns the task and the position of the operation at @index in @ops. */
struct anchor program_op_anchor(const struct program *program,
				unsigned int index);
/* Does the reverse, or returns -1 if @anchor is not an operation. */
int program_op_index(const struct program *program, struct anchor anchor);
/* Returns a task's own name, or else sim_actor_name(). */
const char *program_actor_name(const struct program *program, enum actor actor);

int program_device(const struct program *program,
		   const struct device_option *option);
unsigned int program_cpus(const struct program *program);
void program_set_cpus(struct program *program, unsigned int cpus);
/* Returns whether an operation or a device option needs that subsystem of a tree. */
bool program_uses(const struct program *program, const char *subsystem);

#endif
