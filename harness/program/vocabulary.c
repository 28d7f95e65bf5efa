// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "program/vocabulary.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>

#include "base/exit_code.h"
#include "program/program.h"

/* These are weak, because the linker defines no bounds for an empty table. */
#define DECLARE_TABLE(type, table)                                        \
	extern const type *const __start_##table[] __attribute__((weak)); \
	extern const type *const __stop_##table[] __attribute__((weak))

#define GATHER(sorted, table)                                             \
	gather(sorted, COUNT_OF(sorted), __start_##table, __stop_##table, \
	       #table)

DECLARE_TABLE(struct op_def, cqfuzz_ops);
DECLARE_TABLE(struct device_option, cqfuzz_device_options);
DECLARE_TABLE(struct fault_site, cqfuzz_fault_sites);
DECLARE_TABLE(struct target, cqfuzz_targets);

_Static_assert(!offsetof(struct op_def, name) &&
		       !offsetof(struct device_option, arg.name) &&
		       !offsetof(struct fault_site, name) &&
		       !offsetof(struct target, name),
	       "row_name() needs each row to start with its name");

static int compare_rows(const void *a, const void *b)
{
	return strcmp(row_name(*(const void *const *)a),
		      row_name(*(const void *const *)b));
}

static unsigned int gather(void *sorted, size_t capacity, const void *start,
			   const void *stop, const char *table)
{
	const void **rows = sorted;
	size_t count = ((uintptr_t)stop - (uintptr_t)start) / sizeof(*rows);

	if (!count)
		return 0;
	if (count >= capacity)
		errx(EXIT_USAGE, "%s has more than %zu rows", table,
		     capacity - 1);
	memcpy(sorted, start, count * sizeof(*rows));
	qsort(sorted, count, sizeof(*rows), compare_rows);
	for (size_t i = 1; i < count; i++)
		if (!compare_rows(&rows[i - 1], &rows[i]))
			errx(EXIT_USAGE, "%s has two rows called %s", table,
			     row_name(rows[i]));
	return (unsigned int)count;
}

const struct vocabulary *vocabulary(void)
{
	static const struct op_def *ops[VOCABULARY_MAX_OPS + 1];
	static const struct device_option
		*options[PROGRAM_MAX_DEVICE_OPTIONS + 1];
	static const struct fault_site *sites[256 + 1];
	static const struct target *targets[64 + 1];
	static struct vocabulary words;

	if (words.ops)
		return &words;
	words = (struct vocabulary){
		.ops = ops,
		.nr_ops = GATHER(ops, cqfuzz_ops),
		.device_options = options,
		.nr_device_options = GATHER(options, cqfuzz_device_options),
		.fault_sites = sites,
		.nr_fault_sites = GATHER(sites, cqfuzz_fault_sites),
		.targets = targets,
		.nr_targets = GATHER(targets, cqfuzz_targets),
	};
	return &words;
}

const struct target *vocabulary_target(const char *name)
{
	const struct vocabulary *words = vocabulary();

	for (unsigned int i = 0; i < words->nr_targets; i++)
		if (!strcmp(words->targets[i]->name, name))
			return words->targets[i];
	return NULL;
}

bool list_has(const char *list, const char *word, size_t length)
{
	while (list && *list) {
		const size_t span = strcspn(list, " ");

		if (span == length && !memcmp(list, word, length))
			return true;
		list += span + !!list[span];
	}
	return false;
}
