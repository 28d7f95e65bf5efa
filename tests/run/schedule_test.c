// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Runs repeat, and any of them can be written down as switches. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "program/generate.h"
#include "program/parse.h"
#include "run/run.h"
#include "sim/sim.h"
#include "sim/strategy.h"

#include <cmocka.h>

#define PROGRAMS 300

static struct program program;

static uint64_t hash_of(struct run_options options, struct run_result *result)
{
	run_program(&program, &options, result);
	assert_int_equal(result->nr_findings, 0);
	return result->trace_hash;
}

static void tracing_and_recording_change_nothing(void **state)
{
	struct run_result result;

	for (unsigned int seed = 0; seed < PROGRAMS; seed++) {
		program_generate(&program, vocabulary_target("all"), seed);
		assert_int_equal(hash_of((struct run_options){ 0 }, &result),
				 hash_of((struct run_options){ .trace = true,
							       .record = true },
					 &result));
		assert_int_equal(
			hash_of((struct run_options){ 0 }, &result),
			hash_of((struct run_options){ .without_stacks = true },
				&result));
	}
}

static void recorded_switches_replay_any_strategy(void **state)
{
	unsigned int replayed = 0;
	struct run_result result;

	for (unsigned int seed = 0; seed < PROGRAMS; seed++) {
		uint64_t hash;

		program_generate(&program, vocabulary_target("all"), seed);
		hash = hash_of((struct run_options){ .record = true }, &result);
		if (!result.recorded)
			continue;
		schedule_copy(&program.schedule, result.recorded);
		assert_null(program.schedule.strategy);
		assert_int_equal(hash_of((struct run_options){ 0 }, &result),
				 hash);
		assert_int_equal(result.switches_missed, 0);
		replayed++;
	}
	assert_true(replayed > PROGRAMS / 2);
}

static void each_strategy_heeds_its_seed(void **state)
{
	struct run_result result;
	unsigned int seed = 0;

	do
		program_generate(&program, vocabulary_target("cq"), seed++);
	while (program.nr_tasks < 3);
	for (unsigned int i = 0; sim_strategy(i); i++) {
		unsigned int changes = 0;
		uint64_t last = 0;

		program.schedule.strategy = sim_strategy(i);
		for (program.schedule.seed = 0; program.schedule.seed < 20;
		     program.schedule.seed++) {
			changes += hash_of((struct run_options){ 0 },
					   &result) != last;
			last = result.trace_hash;
		}
		if (schedule_is_seeded(&program.schedule))
			assert_true(changes > 10);
		else
			assert_int_equal(changes, 1);
	}
}

static enum actor tasks_in_turn[64];
static unsigned int nr_turns;

static void note_turn(enum sim_point point, const volatile void *object,
		      uintptr_t site)
{
	if (actor_is_task(sim_self()) && nr_turns < COUNT_OF(tasks_in_turn) &&
	    (!nr_turns || tasks_in_turn[nr_turns - 1] != sim_self()))
		tasks_in_turn[nr_turns++] = sim_self();
}

static void run_late(const char *switches, unsigned int seed)
{
	const char *text =
		format("cqfuzz 1\ntask a\n ctx0 = open\ntask b\n ctx1 = open\n"
		       "schedule late seed=%u\n%s",
		       seed, switches);
	struct run_result result;

	assert_true(program_parse(text, strlen(text), &program, NULL, NULL));
	nr_turns = 0;
	hash_of((struct run_options){ .on_point = note_turn }, &result);
	assert_int_equal(tasks_in_turn[0], ACTOR_TASK);
	assert_int_equal(tasks_in_turn[1], ACTOR_TASK + 1);
}

static void a_late_task_comes_last_or_whole_at_its_switch(void **state)
{
	for (unsigned int seed = 0; seed < 20; seed++) {
		run_late("switch in a:1 before kmalloc nth=2 to b\n", seed);
		assert_int_equal(nr_turns, 3);
		run_late("", seed);
		assert_int_equal(nr_turns, 2);
	}
}

/* Task b waits for the adapter several times, and a could go on at each. */
static unsigned int turns_with(const char *schedule)
{
	const char *text = format(
		"cqfuzz 1\ntask a\n ctx0 = open\ntask b\n cq0 = alloc_cq\n"
		" qp0 = create_qp cq0\n ping_pong qp0 rounds=3\n%s\n"
		"switch in a:1 before kmalloc nth=2 to b\n",
		schedule);
	struct run_result result;

	assert_true(program_parse(text, strlen(text), &program, NULL, NULL));
	nr_turns = 0;
	hash_of((struct run_options){ .on_point = note_turn }, &result);
	return nr_turns;
}

static void a_stall_outlasts_the_waits_of_others(void **state)
{
	assert_int_equal(turns_with(""), 4);
	assert_int_equal(turns_with("schedule stall"), 3);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(tracing_and_recording_change_nothing),
		cmocka_unit_test(recorded_switches_replay_any_strategy),
		cmocka_unit_test(each_strategy_heeds_its_seed),
		cmocka_unit_test(a_late_task_comes_last_or_whole_at_its_switch),
		cmocka_unit_test(a_stall_outlasts_the_waits_of_others),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
