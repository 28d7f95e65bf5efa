/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The vocabulary holds the words of the program format. Each is defined once,
 * next to the code that carries it out, and the parser, printer, generator,
 * mutator and `cqfuzz list` read the gathered tables. Stored programs use these
 * names, so neither a name nor a default changes once released.
 */
#ifndef CQFUZZ_PROGRAM_VOCABULARY_H
#define CQFUZZ_PROGRAM_VOCABULARY_H

#include "base/types.h"

#define OP_MAX_ARGS 12
#define VOCABULARY_MAX_OPS 512

/* Objects are called by their type's prefix and a number: "cq0". */
struct object_type {
	const char *prefix;
	const char *help;
	/*
	 * User space can pass any handle or descriptor where one is expected.
	 */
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
	/* An object has a type. As the first argument, it is printed bare. */
	const struct object_type *type;
	bool optional;
	/* The generator mostly keeps a number within @min ... @usual_max. */
	int min, usual_max, max;
	/*
	 * A choice's value is an index into these names, which end with NULL.
	 */
	const char *const *choices;
	/* For each choice of a device option, the subsystems that it needs. May be NULL. */
	const char *const *subsystems;
	/* A number or choice has this value if the text leaves it out. */
	int fallback;
	/* The generator mostly leaves such a choice at its default. */
	bool is_rare;
	/* If the code under test lacks an option, it always acts as @forced. */
	bool is_forced;
	int forced;
};

/* run/call.h defines the state of one running operation. */
struct op_call;

struct op_def {
	const char *name;
	const char *help;
	/* Targets pick operations by group or by name. */
	const char *group;
	/* The generator picks by this weight; an ordinary operation has 10. */
	unsigned int weight;
	/* The operation makes an object of this type, if any. */
	const struct object_type *makes;
	/* It ends the life of its first argument. */
	bool destroys;
	/* It ends the process or the device, and so races with almost anything. */
	bool tears_down;
	/* It reaches objects without naming any, as a dump or an adapter's event does. */
	bool reaches_any;
	struct arg_def args[OP_MAX_ARGS];
	/* It is likely to reach these fault sites, separated by spaces. */
	const char *faults;
	/* The optional subsystems of a Linux tree that it needs, separated by spaces. */
	const char *subsystems;
	/* If the code under test lacks it, this is NULL and it is skipped. */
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

/* Returns 0 for an argument that is no choice. */
static inline unsigned int arg_nr_choices(const struct arg_def *arg)
{
	unsigned int count = 0;

	while (arg->kind == ARG_CHOICE && arg->choices[count])
		count++;
	return count;
}

/* Returns the value of an argument that the text leaves out. */
static inline int arg_default(const struct arg_def *arg)
{
	return arg->kind == ARG_OBJECT ? ARG_ABSENT : arg->fallback;
}

/* An option of the "device" line is a number or a choice. */
struct device_option {
	struct arg_def arg;
	const char *help;
};

struct fault_site {
	const char *name;
	const char *help;
	/* Only a target that names this site picks it. */
	bool is_optional;
};

/* A target makes its programs of the operations that these rows name. */
struct target_weight {
	/* This operation, group or "*" gets a percentage of its own weight. */
	const char *name;
	unsigned int percent;
};

struct target {
	const char *name;
	const char *help;
	/* The last name is NULL. Later rows override; the unnamed get 0. */
	const struct target_weight *weights;
	/*
	 * The rest are lists with spaces between the words, and may be NULL.
	 * The target is linked with these optional subsystems, and picks no
	 * operation that needs another.
	 */
	const char *subsystems;
	/*
	 * "cpus" lets that option have any value, and "provider=rxe" allows that
	 * value. Other options keep their defaults. Without a list, all vary but
	 * those that bring in subsystems.
	 */
	const char *device;
	/* Faults are put at these sites, or else at all that are not optional. */
	const char *faults;
};

#define DEFINE_OP(id, ...)                                                 \
	static const struct op_def id##_op = { .name = #id, __VA_ARGS__ }; \
	TABLE_ADD(cqfuzz_ops, id##_op)

/* An option is not static, so that other files can read its value. */
#define DEFINE_DEVICE_OPTION(id, text, ...)                       \
	const struct device_option id##_option = {                \
		.arg = { .name = #id, __VA_ARGS__ }, .help = text \
	};                                                        \
	TABLE_ADD(cqfuzz_device_options, id##_option)

#define DEFINE_TARGET(id, ...)                                                 \
	static const struct target id##_target = { .name = #id, __VA_ARGS__ }; \
	TABLE_ADD(cqfuzz_targets, id##_target)

/*
 * Each table ends with NULL, and is sorted so that link order steers nothing.
 */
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

/* Says whether @list, which may be NULL, has the @length bytes at @word as a word. */
bool list_has(const char *list, const char *word, size_t length);

/* Returns NULL if there is none of that name. */
const struct target *vocabulary_target(const char *name);

/* Says whether an object of type @have can be passed for one of @want. */
static inline bool object_type_fits(const struct object_type *have,
				    const struct object_type *want)
{
	return have == want || (have && have->is_handle && want->is_handle);
}

#endif
