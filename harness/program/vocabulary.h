/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The words of the program format. Each is defined once, next to the code that
 * carries it out, and the parser, printer, generator, mutator and `cqfuzz list`
 * read the gathered tables. Stored programs use these names, so neither a name
 * nor a default changes once released.
 */
#ifndef CQFUZZ_PROGRAM_VOCABULARY_H
#define CQFUZZ_PROGRAM_VOCABULARY_H

#include "base/types.h"

#define OP_MAX_ARGS 12
#define VOCABULARY_MAX_OPS 256

/* Objects are called by their type's prefix and a number: "cq0". */
struct object_type {
	const char *prefix;
	const char *help;
	/* A user's handle or descriptor: any of these fits where one does. */
	bool is_handle;
};

#define ARG_ABSENT (-1)

enum arg_kind {
	ARG_NONE,
	ARG_OBJECT,
	ARG_NUMBER,
	ARG_CHOICE,
};

struct arg_def {
	const char *name;
	enum arg_kind kind;
	/* ARG_OBJECT. If it is the first argument, its name is not printed. */
	const struct object_type *type;
	bool optional;
	/* ARG_NUMBER. The generator mostly keeps to @min ... @usual_max. */
	int min, usual_max, max;
	/* ARG_CHOICE: names, then NULL. The value is an index. */
	const char *const *choices;
	/* The value of a number or choice that the text leaves out. */
	int fallback;
	/* A device option that the code under test lacks always acts so. */
	bool is_forced;
	int forced;
};

/* The executor's view of one running operation. */
struct op_call;

struct op_def {
	const char *name;
	const char *help;
	/* Targets pick operations by group or by name. */
	const char *group;
	/* How often the generator picks it, against 10 for an ordinary one. */
	unsigned int weight;
	/* The type of object that it makes, if any. */
	const struct object_type *makes;
	/* It ends the life of its first argument. */
	bool destroys;
	struct arg_def args[OP_MAX_ARGS];
	/* Fault sites that it is likely to reach, separated by spaces. */
	const char *faults;
	/* NULL if the code under test lacks it: it parses, and is skipped. */
	int (*run)(struct op_call *call);
};

/* These stop at @def's last argument, since most operations have only a few. */
#define for_each_arg(i, def) \
	for (unsigned int i = 0; i < OP_MAX_ARGS && (def)->args[i].kind; i++)
#define for_each_object_arg(i, def) \
	for_each_arg(i, def)        \
		if ((def)->args[i].kind == ARG_OBJECT)

static inline unsigned int op_nr_args(const struct op_def *def)
{
	unsigned int count = 0;

	while (count < OP_MAX_ARGS && def->args[count].kind != ARG_NONE)
		count++;
	return count;
}

/* The value of an argument that the text leaves out. */
static inline int arg_default(const struct arg_def *arg)
{
	return arg->kind == ARG_OBJECT ? ARG_ABSENT : arg->fallback;
}

/* A word of the "device" line: a number or a choice. "cpus" must be one. */
struct device_option {
	struct arg_def arg;
	const char *help;
};

struct fault_site {
	const char *name;
	const char *help;
};

/* What a target makes programs of. */
struct target_weight {
	/* An operation, a group or "*"; a percentage of their own weight. */
	const char *name;
	unsigned int percent;
};

struct target {
	const char *name;
	const char *help;
	/* Ends with a NULL name. Later rows override; the unnamed get 0. */
	const struct target_weight *weights;
};

#define DEFINE_OP(id, ...)                                                 \
	static const struct op_def id##_op = { .name = #id, __VA_ARGS__ }; \
	TABLE_ADD(cqfuzz_ops, id##_op)

/* Not static, so that other files can read its value. */
#define DEFINE_DEVICE_OPTION(id, text, ...)                       \
	const struct device_option id##_option = {                \
		.arg = { .name = #id, __VA_ARGS__ }, .help = text \
	};                                                        \
	TABLE_ADD(cqfuzz_device_options, id##_option)

#define DEFINE_TARGET(id, ...)                                                 \
	static const struct target id##_target = { .name = #id, __VA_ARGS__ }; \
	TABLE_ADD(cqfuzz_targets, id##_target)

/* Each table is sorted by name, so link order steers nothing. */
struct vocabulary {
	const struct op_def *const *ops;
	const struct device_option *const *device_options;
	const struct fault_site *const *fault_sites;
	const struct target *const *targets;
	unsigned int nr_ops, nr_device_options, nr_fault_sites, nr_targets;
};

const struct vocabulary *vocabulary(void);

/* Returns the name of a row of any table, or NULL for the NULL that ends it. */
static inline const char *row_name(const void *row)
{
	return row ? *(const char *const *)row : NULL;
}

/* NULL if there is none of that name. */
const struct target *vocabulary_target(const char *name);

/* Whether an object of type @have can be passed where @want is expected. */
static inline bool object_type_fits(const struct object_type *have,
				    const struct object_type *want)
{
	return have == want || (have && have->is_handle && want->is_handle);
}

#endif
