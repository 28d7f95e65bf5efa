// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "command/front/subsystems.h"

#include "command/front/places.h"
#include "program/build_info.h"

static struct strings lines_of(char *text)
{
	struct strings lines = { 0 };

	while (text && *text)
		strings_add(&lines, strsep(&text, "\n"));
	return lines;
}

unsigned int subsystems_add_target(struct strings *subsystems,
				   const char *target)
{
	static struct strings rows;
	const size_t length = strlen(target);
	unsigned int count = 0;

	if (!rows.count)
		rows = lines_of(process_ask((struct process){
			.argv = STRINGS(script_path("subsystems.sh")) }));
	for (unsigned int i = 0; i < rows.count; i++) {
		const char *row = rows.items[i];

		if (strncmp(row, target, length) != 0 || row[length] != ' ')
			continue;
		count++;
		if (!strings_have(subsystems, row + length + 1))
			strings_add(subsystems, row + length + 1);
	}
	return count;
}

bool subsystems_are_unmarked(const char *target)
{
	struct strings own = { 0 }, unmarked = { 0 };

	subsystems_add_target(&own, target);
	subsystems_add_target(&unmarked, "-");
	for (unsigned int i = 0; i < own.count; i++)
		if (strings_have(&unmarked, own.items[i]))
			return true;
	return false;
}

struct strings subsystems_ask(struct process engine)
{
	struct strings environment = { 0 };

	strings_add_all(&environment, engine.environment);
	strings_add(&environment, BUILD_INFO_ASK_SUBSYSTEMS "=1");
	engine.environment = environment.items;
	return lines_of(process_ask(engine));
}

static int compare_names(const void *a, const void *b)
{
	return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* One set has one name, and so is linked once. */
const char *subsystems_engine(struct strings subsystems)
{
	if (!subsystems.count)
		return "engine";
	qsort(subsystems.items, subsystems.count, sizeof(*subsystems.items),
	      compare_names);
	return format("engine+%s", strings_join(&subsystems, "+"));
}
