// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "search/libfuzzer/tuning.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>

#include "base/exit_code.h"
#include "sim/strategy.h"

#define SEPARATORS " ,"

struct tuning tuning;

static unsigned int nr_words_known;

static unsigned int count_words(const char *list, const char *only)
{
	unsigned int count = 0;

	while (*(list += strspn(list, SEPARATORS))) {
		const size_t length = strcspn(list, SEPARATORS);

		count += !only || (strlen(only) == length &&
				   !strncmp(list, only, length));
		list += length;
	}
	return count;
}

static bool is_kept(const char *without, const char *part)
{
	const unsigned int count = count_words(without, part);

	nr_words_known += count;
	return !count;
}

void tuning_load(void)
{
	const char *without = getenv("CQFUZZ_WITHOUT") ?: "";

	tuning.mutator = is_kept(without, "mutator");
	tuning.interleavings = is_kept(without, "interleavings");
	tuning.faults = is_kept(without, "faults");
	tuning.novelty = is_kept(without, "novelty");
	tuning.skips = is_kept(without, "skips");
	tuning.rivals = is_kept(without, "rivals") && tuning.interleavings;
	tuning.conflicts = is_kept(without, "conflicts") && tuning.rivals;
	tuning.aim = is_kept(without, "aim") && tuning.interleavings;
	for (unsigned int i = 0; sim_search_strategy(i); i++) {
		const struct strategy *strategy = sim_search_strategy(i);

		/* "lag" is a form of "pos", which comes first. */
		if (is_kept(without, sim_strategy_name(strategy)) &&
		    (strategy != &lag_strategy ||
		     tuning.strategies[0] == &pos_strategy))
			tuning.strategies[tuning.nr_strategies++] = strategy;
	}
	if (!tuning.nr_strategies)
		tuning.strategies[tuning.nr_strategies++] = sim_strategy(0);
	if (nr_words_known != count_words(without, NULL))
		errx(EXIT_USAGE,
		     "CQFUZZ_WITHOUT takes mutator, interleavings, aim, rivals, conflicts, faults, novelty, skips, pos, surw and lag");
}

void tuning_restrict(struct program *program)
{
	struct schedule *schedule = &program->schedule;

	for (unsigned int i = 0; i < tuning.nr_strategies; i++)
		if (schedule->strategy == tuning.strategies[i])
			return;
	if (schedule->strategy &&
	    !(tuning.rivals && schedule->strategy == &late_strategy))
		schedule->strategy = tuning.strategies[schedule->seed %
						       tuning.nr_strategies];
}
