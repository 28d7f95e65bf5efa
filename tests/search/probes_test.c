// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Where a round puts its rival. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* Only the fuzz targets link this, so the test takes it in. */
#include "search/libfuzzer/probes.c" /* NOLINT(bugprone-suspicious-include) */

#define NR_STEPS 600

/* Each round has sites of its own, and its first run has the outcome 2. */
static void begin(enum probe_plan plan, unsigned int aim)
{
	static uintptr_t site;

	probes_begin_round(plan);
	probes_forget_steps();
	for (unsigned int i = 0; i < NR_STEPS; i++)
		probes_offer(&(struct step_place){ .at.nth = i,
						   .site = ++site },
			     i == aim);
	assert_true(probes_meet(1));
	probes_note_result(2, false);
}

static void bisecting_comes_to_a_window_of_one_step(void **state)
{
	unsigned int found = 0, probes = 0;

	for (unsigned int window = 1; window < NR_STEPS; window++) {
		const struct step_place *step;

		begin(PROBE_TO_BISECT, NR_STEPS);
		while ((step = probes_choose(probes++)) &&
		       step->at.nth != window)
			probes_note_result(step->at.nth < window ? 1 : 2,
					   false);
		found += step != NULL;
	}
	assert_true(found > NR_STEPS * 9 / 10);
	assert_true(probes < NR_STEPS * 12);
}

static void a_round_with_one_outcome_ends_soon(void **state)
{
	unsigned int probes = 0;

	begin(PROBE_TO_BISECT, NR_STEPS);
	for (; probes_choose(probes); probes++)
		probes_note_result(2, false);
	assert_int_equal(probes, 1 + NR_BLIND_PROBES);
	assert_false(probes_meet(1));
	assert_true(probes_meet(2));
}

static void an_aim_is_probed_whatever_the_outcomes(void **state)
{
	begin(PROBE_AIMS_ONLY, 77);
	assert_int_equal(probes_choose(1)->at.nth, 77);
	probes_note_result(1, false);
	assert_null(probes_choose(2));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(bisecting_comes_to_a_window_of_one_step),
		cmocka_unit_test(a_round_with_one_outcome_ends_soon),
		cmocka_unit_test(an_aim_is_probed_whatever_the_outcomes),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
