// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* When a search skips a shutdown or passes over a slow program, and when it may not. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* Only the fuzz targets link these, so the test takes them in. */
#include "search/libfuzzer/costs.c" /* NOLINT(bugprone-suspicious-include) */
#include "search/libfuzzer/shutdowns.c" /* NOLINT(bugprone-suspicious-include) */

#define NR_RUNS (4 * ANYWAY_ONE_IN)

static const struct run_result clean = { .came_to_rest = true };

/* Each run leaves one block of @size bytes, and ends in @result if it shuts down. */
static unsigned int count_skips(size_t size, bool insist,
				const struct run_result *result)
{
	unsigned int skips = 0;

	remains_add(size);
	for (unsigned int i = 0; i < NR_RUNS; i++) {
		shutdowns_begin_run(insist);
		if (shutdowns_may_skip())
			skips++;
		else
			shutdowns_end_run(result);
	}
	remains_remove(size);
	return skips;
}

static void remains_that_passed_are_mostly_skipped(void **state)
{
	assert_int_equal(count_skips(8, true, &clean), 0);
	assert_int_equal(count_skips(8, false, &clean),
			 NR_RUNS - NR_RUNS / ANYWAY_ONE_IN);
	assert_int_equal(count_skips(8, true, &clean), 0);
}

static void remains_that_never_passed_are_never_skipped(void **state)
{
	const struct run_result leaks = { .came_to_rest = true,
					  .nr_findings = 1 };
	const struct run_result hangs = { .came_to_rest = false };

	count_skips(8, true, &clean);
	assert_int_equal(count_skips(16, false, &leaks), 0);
	assert_int_equal(count_skips(24, false, &hangs), 0);
}

static void slow_programs_get_only_their_share(void **state)
{
	for (unsigned int i = 0; i < 1000; i++)
		costs_note_run(100);
	assert_true(costs_allow(10000));
	for (unsigned int i = 0; i < 10; i++)
		costs_note_run(10000);
	assert_false(costs_allow_last_run());
	assert_true(costs_allow(200));
	for (unsigned int i = 0; i < MEMORY_RUNS; i++)
		costs_note_run(100);
	assert_true(costs_allow(10000));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(remains_that_passed_are_mostly_skipped),
		cmocka_unit_test(remains_that_never_passed_are_never_skipped),
		cmocka_unit_test(slow_programs_get_only_their_share),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
