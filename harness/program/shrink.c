// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * The shrinker greedily takes any edit that lowers program_cost(). Explicit
 * switches follow their operations through most edits, so it first goes as far
 * as it can with those, at one run for each candidate. Only then does it search
 * schedules for the edits that disturbed the race.
 */
#include <string.h>
#include <sys/param.h>

#include "program/parse.h"
#include "program/print.h"
#include "program/shrinker.h"
#include "sim/strategy.h"

/* A candidate as likely to fail as the best is missed one time in e^5. */
#define SEARCH_MARGIN 5
#define MIN_SEARCHES 50
#define MAX_SEARCHES 1500
/* This many failing schedules are shrunk afresh, in case one ends shorter. */
#define FRESH_SCHEDULES 24

/* Repeats @pass until it gains nothing. Says if it ever did. */
static bool repeat_pass(struct shrinker *shrinker,
			void (*pass)(struct shrinker *shrinker))
{
	uint64_t start = program_cost(&shrinker->best), before;

	do {
		before = program_cost(&shrinker->best);
		pass(shrinker);
	} while (program_cost(&shrinker->best) < before);
	return before < start;
}

static void edit_without_search(struct shrinker *shrinker)
{
	shrinker->searches = 0;
	reduce_to_stalls(shrinker);
	repeat_pass(shrinker, remove_parts);
	simplify_settings(shrinker);
	rearrange_tasks(shrinker);
	retarget_switches(shrinker);
}

static void find_fewer_switches(struct shrinker *shrinker)
{
	const struct schedule *schedule = &new_candidate(shrinker)->schedule;

	if (schedule_is_seeded(schedule) || schedule->nr_switches > 1)
		try_rescheduled(shrinker, FRESH_SCHEDULES * shrinker->searches,
				FRESH_SCHEDULES * schedule->nr_switches / 2 +
					1);
}

/* A seed that gave too many switches may give few, once the program is short. */
static bool replace_seed(struct shrinker *shrinker)
{
	struct program *candidate = new_candidate(shrinker);

	if (!schedule_is_seeded(&candidate->schedule))
		return false;
	simplify_schedule(shrinker, candidate);
	if (!accept_if_cheaper(shrinker))
		return false;
	repeat_pass(shrinker, edit_without_search);
	return true;
}

/* Each stage gets a share of what is left, so that none starves the next. */
static void edit_with_search(struct shrinker *shrinker)
{
	static void (*const stages[])(struct shrinker *) = {
		remove_parts,
		find_fewer_switches,
		simplify_settings,
		rearrange_tasks,
	};
	uint64_t budget = shrinker->budget;
	unsigned int searches = SEARCH_MARGIN *
				measure_rarity(shrinker, MAX_SEARCHES);

	for (size_t i = 0; i < COUNT_OF(stages) && has_budget(shrinker); i++) {
		uint64_t before = program_cost(&shrinker->best);

		shrinker->searches = MIN(MAX(searches, MIN_SEARCHES),
					 MAX_SEARCHES);
		shrinker->budget -= (budget - shrinker->spent) / 2;
		stages[i](shrinker);
		shrinker->budget = budget;
		if (program_cost(&shrinker->best) < before)
			repeat_pass(shrinker, edit_without_search);
	}
}

/*
 * A person who deletes a line does not renumber the anchors, so try just that.
 * The version and target lines play no part in a run.
 */
static void delete_a_line(struct shrinker *shrinker)
{
	static char text[PROGRAM_MAX_BYTES];
	size_t size = program_print(&shrinker->best, NULL, text, sizeof(text));
	char *end;

	for (char *line = text; (end = strchr(line, '\n')); line = end + 1) {
		char first = *line;
		bool parsed;

		if (line == end)
			continue;
		*line = '#';
		parsed = program_parse(text, size, &shrinker->candidate, NULL,
				       NULL);
		*line = first;
		if (parsed &&
		    shrinker->candidate.target == shrinker->best.target &&
		    try_candidate(shrinker))
			return;
	}
}

bool program_shrink(struct program *program, const struct shrink_oracle *oracle,
		    struct shrink_stats *stats)
{
	struct shrinker shrinker = {
		.oracle = oracle,
		.budget = oracle->budget ? oracle->budget : SHRINK_DEFAULT_RUNS,
	};
	bool found = reproduces(&shrinker, program);

	if (found) {
		program_copy(&shrinker.best, program);
		simplify_schedule(&shrinker, &shrinker.best);
		repeat_pass(&shrinker, edit_without_search);
		repeat_pass(&shrinker, edit_with_search);
		if (replace_seed(&shrinker))
			repeat_pass(&shrinker, edit_with_search);
		while (repeat_pass(&shrinker, delete_a_line))
			repeat_pass(&shrinker, edit_without_search);
		program_relabel(&shrinker.best);
		program_copy(program, &shrinker.best);
	}
	if (stats)
		*stats = (struct shrink_stats){
			shrinker.runs, !schedule_is_seeded(&program->schedule)
		};
	return found;
}
