// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* How a search shares its time, what it skips, and when it may not. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "check/remains.h"
#include "search/shutdowns.h"
/* Only the fuzz targets link these, so the test takes them in. */
#include "search/libfuzzer/costs.c" /* NOLINT(bugprone-suspicious-include) */
#include "search/libfuzzer/shares.c" /* NOLINT(bugprone-suspicious-include) */

#define NR_RUNS 900

/* Its shutdown takes nine times the steps of its tasks. */
static const struct run_result clean = { .came_to_rest = true,
					 .steps = 1000,
					 .task_steps = 100 };

/* Each run leaves one block of @size bytes, and ends in @result if it shuts down. */
static unsigned int count_skips(size_t size, unsigned int percent,
				const struct run_result *result)
{
	const struct run_result skipped = { .came_to_rest = true,
					    .steps = 100,
					    .task_steps = 100 };
	unsigned int skips = 0;

	remains_add(size);
	for (unsigned int i = 0; i < NR_RUNS; i++) {
		shutdowns_begin_run(percent);
		skips += shutdowns_may_skip();
		shutdowns_end_run(shutdowns_last_was_skipped() ? &skipped :
								 result);
	}
	remains_remove(size);
	return skips;
}

static void needless_shutdowns_get_their_share_of_steps(void **state)
{
	assert_int_equal(count_skips(8, 100, &clean), 0);
	assert_in_range(count_skips(8, 50, &clean), 799, 801);
	assert_int_equal(count_skips(8, 100, &clean), 0);
}

static void remains_that_never_passed_are_never_skipped(void **state)
{
	const struct run_result leaks = { .came_to_rest = true,
					  .nr_findings = 1 };
	const struct run_result hangs = { .came_to_rest = false };

	count_skips(8, 100, &clean);
	assert_int_equal(count_skips(16, 10, &leaks), 0);
	assert_int_equal(count_skips(24, 10, &hangs), 0);
}

static void a_slow_program_gets_the_time_of_a_usual_one(void **state)
{
	unsigned int slow = 0, fast = 0;

	costs_note_pioneer(100);
	costs_note_pioneer(10000);
	assert_in_range(costs_usual(), 999, 1000);
	for (unsigned int i = 0; i < 10000; i++) {
		slow += costs_allow(10000);
		fast += costs_allow(500);
	}
	assert_in_range(slow, 900, 1100);
	assert_int_equal(fast, 10000);
}

/* A run of the first source takes 100 steps, one of the second 200, and so on. */
static void share_out(unsigned int idle, uint64_t steps[NR_SOURCES])
{
	for (unsigned int i = 0; i < 10000; i++) {
		const enum source source = shares_next(idle);

		steps[source] += 100UL * (source + 1);
		shares_charge(source, 100UL * (source + 1));
	}
}

static void sources_get_steps_by_weight_and_cannot_save_up(void **state)
{
	uint64_t before[NR_SOURCES] = { 0 }, steps[NR_SOURCES] = { 0 };

	share_out(1U << SOURCE_FAULTS, before);
	assert_int_equal(before[SOURCE_FAULTS], 0);
	share_out(0, steps);
	for (enum source each = 0; each < NR_SOURCES; each++)
		assert_in_range(100 * steps[each] * weights[SOURCE_MUTATION] /
					weights[each] / steps[SOURCE_MUTATION],
				98, 102);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(needless_shutdowns_get_their_share_of_steps),
		cmocka_unit_test(remains_that_never_passed_are_never_skipped),
		cmocka_unit_test(a_slow_program_gets_the_time_of_a_usual_one),
		cmocka_unit_test(
			sources_get_steps_by_weight_and_cannot_save_up),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
