// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * Diversions happen only when asked for, replay from their switches, and are
 * among the schedules that explore tries.
 */
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "program/parse.h"
#include "run/run.h"
#include "search/enumerate.h"
#include "sim/sim.h"
#include "sim/strategy.h"

#include <cmocka.h>

enum {
	TIMED_OUT = 1,
	MIGRATED = 2,
	WENT_ELSEWHERE = 4,
	ALL_THREE = 7,
};

static struct program program;
static unsigned int happened, ever_happened;
static bool answered;

static void answer(void)
{
	unsigned int cpu;

	sim_begin();
	cpu = sim_read_cpu();
	sim_point(POINT_DOORBELL, NULL);
	if (cpu != sim_read_cpu())
		happened |= MIGRATED;
	if (sim_choose_elsewhere(POINT_ASYNC_EVENT))
		happened |= WENT_ELSEWHERE;
	answered = true;
	sim_wake(&answered);
}

static void ask(void)
{
	answered = false;
	sim_start(ACTOR_TASK, 0, answer);
	if (!sim_wait_expirable(&answered, "an answer", SIM_MSEC))
		happened |= TIMED_OUT;
}

static unsigned int outcome_of(const struct schedule *schedule)
{
	struct run_result result;

	happened = 0;
	run_function(ask, 2, schedule, &result);
	assert_int_equal(result.nr_findings, 0);
	assert_int_equal(result.switches_missed, 0);
	return happened;
}

static bool parses(const char *line)
{
	static char text[256];

	snprintf(text, sizeof(text), "cqfuzz 1\ntask a\npd0 = alloc_pd\n%s\n",
		 line);
	return program_parse(text, strlen(text), &program, NULL, NULL);
}

static void each_switch_takes_only_its_own(void **state)
{
	static const struct {
		const char *line;
		unsigned int outcome;
	} cases[] = {
		{ "", 0 },
		{ "switch in a:1 before doorbell to +clock", TIMED_OUT },
		{ "switch in a:1 before doorbell to +cpu1", MIGRATED },
		{ "switch in a:1 before async_event to +elsewhere",
		  WENT_ELSEWHERE },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		assert_true(parses(cases[i].line));
		assert_int_equal(outcome_of(&program.schedule),
				 cases[i].outcome);
	}
	assert_false(parses("switch in a:1 before doorbell to +cpu4"));
	assert_false(parses("switch in +clock before doorbell to a"));
}

static void every_seeded_strategy_draws_them(void **state)
{
	static struct schedule schedule;

	for (unsigned int i = 0; (schedule.strategy = sim_strategy(i)); i++) {
		unsigned int seen = 0, plain = 0;

		for (schedule.seed = 0; schedule.seed < 500; schedule.seed++) {
			seen |= outcome_of(&schedule);
			plain += !happened;
		}
		assert_int_equal(seen,
				 schedule_is_seeded(&schedule) ? ALL_THREE : 0);
		assert_true(plain > 250);
	}
}

static bool collect(struct enumeration *enumeration,
		    const struct program *tried)
{
	const unsigned int outcome = outcome_of(&tried->schedule);

	if (!enumeration->last_was_skipped)
		ever_happened |= 1U << outcome;
	return true;
}

static void explore_counts_each_as_a_preemption(void **state)
{
	/* Bit n is set if outcome n occurs within that many preemptions. */
	static const unsigned int outcomes[] = { 0x01, 0x17, 0x7f, 0xff };

	for (unsigned int bound = 0; bound < COUNT_OF(outcomes); bound++) {
		struct enumeration enumeration = { .bound = bound,
						   .skip_equivalent = true,
						   .run = collect };

		ever_happened = 0;
		assert_true(enumerate(&enumeration, &program));
		assert_int_equal(ever_happened, outcomes[bound]);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(each_switch_takes_only_its_own),
		cmocka_unit_test(every_seeded_strategy_draws_them),
		cmocka_unit_test(explore_counts_each_as_a_preemption),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
