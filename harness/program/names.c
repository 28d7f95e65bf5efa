// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "program/names.h"

#include <string.h>
#include <sys/param.h>

#define MAX_COMPARED PROGRAM_MAX_NAME
#define MAX_LISTED 10

static const char *op_at(const void *table, unsigned int index)
{
	return row_name(vocabulary()->ops[index]);
}

static const char *device_option_at(const void *table, unsigned int index)
{
	return row_name(vocabulary()->device_options[index]);
}

static const char *fault_site_at(const void *table, unsigned int index)
{
	return row_name(vocabulary()->fault_sites[index]);
}

static const char *target_at(const void *table, unsigned int index)
{
	return row_name(vocabulary()->targets[index]);
}

static const char *actor_at(const void *table, unsigned int index)
{
	const struct program *program = table;

	if (index >= NR_ACTORS)
		return NULL;
	if (actor_is_task(index) && index >= ACTOR_TASK + program->nr_tasks)
		return "";
	return program_actor_name(program, index);
}

static const char *point_at(const void *table, unsigned int index)
{
	return index < NR_POINTS ? sim_point_name(index) : NULL;
}

static const char *strategy_at(const void *table, unsigned int index)
{
	const struct strategy *strategy = sim_strategy(index);

	return strategy ? sim_strategy_name(strategy) : NULL;
}

static const char *listed_at(const void *table, unsigned int index)
{
	return ((const char *const *)table)[index];
}

static const char *argument_at(const void *table, unsigned int index)
{
	const struct op_def *def = table;

	return index < OP_MAX_ARGS ? def->args[index].name : NULL;
}

const struct names op_names = { "operation", op_at, NULL };
const struct names device_option_names = { "device option", device_option_at,
					   NULL };
const struct names fault_site_names = { "fault site", fault_site_at, NULL };
const struct names target_names = { "target", target_at, NULL };
const struct names point_names = { "scheduling point", point_at, NULL };
const struct names strategy_names = { "strategy", strategy_at, NULL };

struct names listed_names(const char *what, const char *const *list)
{
	return (struct names){ what, listed_at, list };
}

struct names actor_names(const struct program *program)
{
	return (struct names){ "task or actor", actor_at, program };
}

struct names argument_names(const struct op_def *def)
{
	return (struct names){ "argument", argument_at, def };
}

int names_find(const struct names *names, struct word word)
{
	const char *name;

	for (unsigned int i = 0; (name = names->at(names->table, i)); i++)
		if (word_is(word, name))
			return (int)i;
	return -1;
}

/* A sanitizer's wrapper around bsearch() would cost more than the search. */
const struct op_def *find_op(struct word word)
{
	const struct vocabulary *words = vocabulary();
	unsigned int low = 0, high = words->nr_ops;

	while (low < high) {
		unsigned int middle = (low + high) / 2;
		int order = word_compare(word, words->ops[middle]->name);

		if (!order)
			return words->ops[middle];
		if (order < 0)
			high = middle;
		else
			low = middle + 1;
	}
	return NULL;
}

/* Counts the letters inserted, deleted, replaced, or swapped with the next. */
static size_t edit_distance(struct word word, const char *name)
{
	size_t rows = MIN(word.length, MAX_COMPARED);
	size_t columns = strnlen(name, MAX_COMPARED);
	unsigned char cost[MAX_COMPARED + 1][MAX_COMPARED + 1];

	for (size_t j = 0; j <= columns; j++)
		cost[0][j] = (unsigned char)j;
	for (size_t i = 1; i <= rows; i++) {
		char typed = fold_case(word.text[i - 1]);

		cost[i][0] = (unsigned char)i;
		for (size_t j = 1; j <= columns; j++) {
			char meant = fold_case(name[j - 1]);
			int best = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;

			best = MIN(best, cost[i - 1][j - 1] + (typed != meant));
			if (i > 1 && j > 1 && typed == fold_case(name[j - 2]) &&
			    meant == fold_case(word.text[i - 2]))
				best = MIN(best, cost[i - 2][j - 2] + 1);
			cost[i][j] = (unsigned char)best;
		}
	}
	return cost[rows][columns];
}

bool is_typo_of(struct word word, const char *name)
{
	size_t distance = edit_distance(word, name);

	return distance < word.length && distance <= 1 + word.length / 4;
}

static void write_all(const struct names *names, struct writer *out)
{
	const char *name, *separator = "; expected ";

	for (unsigned int i = 0; (name = names->at(names->table, i)); i++) {
		if (!name[0])
			continue;
		write_text(out, separator);
		write_text(out, name);
		separator = " or ";
	}
}

void names_suggest(const struct names *names, struct word word,
		   struct writer *out)
{
	unsigned int nearest = 0, count = 0;
	size_t shortest = SIZE_MAX;
	const char *name;
	bool typo;

	for (unsigned int i = 0; (name = names->at(names->table, i)); i++) {
		size_t distance = edit_distance(word, name);

		if (!name[0])
			continue;
		count++;
		if (distance < shortest) {
			shortest = distance;
			nearest = i;
		}
	}
	if (!count)
		return;
	name = names->at(names->table, nearest);
	typo = is_typo_of(word, name);
	if (!typo && count <= MAX_LISTED) {
		write_all(names, out);
	} else if (word.length) {
		write_text(out,
			   typo ? "; did you mean '" : "; the nearest is '");
		write_text(out, name);
		write_text(out, typo ? "'?" : "'");
	}
}
