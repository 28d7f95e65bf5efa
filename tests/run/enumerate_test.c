// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* What explore skips must change no outcome: compare it with skipping nothing. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "program/edit.h"
#include "program/generate.h"
#include "program/parse.h"
#include "search/enumerate.h"
#include "run/run.h"
#include "base/random.h"

#include <cmocka.h>

#define MAX_OUTCOMES 1024
#define MAX_SCHEDULES 4000

static struct outcomes {
	uint64_t seen[MAX_OUTCOMES];
	size_t count;
} outcomes;

/* What each operation returned, and which driver calls each actor made. */
static uint64_t outcome_of(const struct run_result *result)
{
	uint64_t sum = result->nr_findings;

	for (unsigned int i = 0; i < result->nr_events; i++) {
		const struct trace_event *event = &result->events[i];

		if (event->kind == TRACE_OP_END ||
		    event->kind == TRACE_DRIVER_CALL)
			sum += random_mix(event->when.at.actor +
					  (event->when.at.unit << 8) +
					  (strlen(event->text) << 16) +
					  (event->value << 24));
	}
	return sum;
}

static bool collect(struct enumeration *enumeration,
		    const struct program *program)
{
	struct run_result result;
	uint64_t outcome;

	run_program(program, &(struct run_options){ .trace = true }, &result);
	if (enumeration->last_was_skipped)
		return true;
	outcome = outcome_of(&result);
	for (size_t i = 0; i < outcomes.count; i++)
		if (outcomes.seen[i] == outcome)
			return enumeration->schedules < MAX_SCHEDULES;
	assert_true(outcomes.count < MAX_OUTCOMES);
	outcomes.seen[outcomes.count++] = outcome;
	return true;
}

static int compare(const void *a, const void *b)
{
	return memcmp(a, b, sizeof(uint64_t));
}

static bool find_outcomes(struct program *program,
			  struct enumeration *enumeration)
{
	bool complete;

	memset(&outcomes, 0, sizeof(outcomes));
	enumeration->run = collect;
	complete = enumerate(enumeration, program);
	qsort(outcomes.seen, outcomes.count, sizeof(uint64_t), compare);
	return complete;
}

/* Returns how many schedules were saved, or -1 if there are too many to compare. */
static long check_agreement(struct program *program, unsigned int bound)
{
	struct enumeration all = { .bound = bound };
	struct enumeration reduced = { .bound = bound,
				       .skip_equivalent = true };
	static struct outcomes expected;

	if (!find_outcomes(program, &all))
		return -1;
	expected = outcomes;
	assert_true(find_outcomes(program, &reduced));
	assert_memory_equal(&outcomes, &expected, sizeof(expected));
	return (long)(all.schedules - reduced.schedules);
}

static void agrees_on_generated_programs(void **state)
{
	static const char *const targets[] = { "uobject", "cq", "events",
					       "pool" };
	unsigned int compared = 0, with_several_outcomes = 0;
	static struct program program;
	long saved = 0;

	for (unsigned int seed = 0; compared < 24; seed++) {
		long fewer;

		program_generate(&program, vocabulary_target(targets[seed % 4]),
				 seed);
		if (program.nr_tasks != 2 || program.nr_ops > 5)
			continue;
		fewer = check_agreement(&program, 1 + seed / 4 % 2);
		compared += fewer >= 0;
		saved += fewer > 0 ? fewer : 0;
		with_several_outcomes += fewer >= 0 && outcomes.count > 1;
	}
	assert_true(saved > 0);
	assert_true(with_several_outcomes >= 6);
}

static void one_task_has_one_schedule(void **state)
{
	static const char text[] =
		"cqfuzz 1\ntask a\npd0 = alloc_pd\ndealloc_pd pd0\n";
	struct enumeration enumeration = { .bound = 3,
					   .skip_equivalent = true };
	static struct program program;

	assert_true(program_parse(text, strlen(text), &program, NULL, NULL));
	assert_true(find_outcomes(&program, &enumeration));
	assert_int_equal(enumeration.schedules, 1);
	assert_false(enumeration.bound_mattered);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(agrees_on_generated_programs),
		cmocka_unit_test(one_task_has_one_schedule),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
