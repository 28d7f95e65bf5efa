// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

#include "check/signals.h"
#include "run/run.h"
#include "scenario.h"

#define MAX_SCENARIOS 64
#define CPUS 2
#define SCHEDULES 300
/* Real threads need luck, and so many more tries. */
#define MAX_TRIES 1000000

/* Whether it gives the expected finding. Any other fails the test. */
static bool fires(const struct scenario *scenario, unsigned int attempt)
{
	static struct schedule schedule;
	const char *expected = scenario->finding ?: "";
	const struct finding *finding;
	struct run_result result;

	schedule.strategy = attempt ? sim_strategy(attempt % 3) : NULL;
	schedule.seed = attempt;
	run_function(scenario->run, CPUS, &schedule, &result);
	finding = run_new_finding(&result);
	if (finding &&
	    !strstr(expected,
		    strchr(expected, ':') ? finding->signature : finding->kind))
		fail_msg("%s: %s", finding->signature, finding->message);
	return finding;
}

static unsigned int tries_for(enum expectation expectation)
{
#ifndef CQFUZZ_ASAN
	if (expectation == UNDER_ASAN)
		skip();
#endif
#ifndef CQFUZZ_TSAN
	if (expectation == UNDER_TSAN || expectation == UNDER_TSAN_IN_TURNS)
		skip();
#endif
	if (expectation == UNDER_TSAN_IN_TURNS && sim_has_real_threads)
		skip();
	if (expectation == NEVER)
		return SCHEDULES;
	return expectation == IN_ORDER || expectation == UNDER_ASAN ? 1 :
								      MAX_TRIES;
}

static void check_scenario(void **state)
{
	const struct scenario *scenario = *state;
	const unsigned int tries = tries_for(scenario->expectation);
	bool fired = false;

	/* cmocka puts in its own handlers for each test. */
	signals_catch();
	for (unsigned int attempt = 0; attempt < tries && !fired; attempt++)
		fired = fires(scenario, attempt);
	if (scenario->finding && !fired)
		fail_msg("no %s was found", scenario->finding);
}

int main(int argc, char **argv)
{
	struct CMUnitTest tests[MAX_SCENARIOS];
	size_t count = 0;

	for (; count < MAX_SCENARIOS && scenarios[count].name; count++)
		tests[count] = (struct CMUnitTest){
			.name = scenarios[count].name,
			.test_func = check_scenario,
			.initial_state = (void *)&scenarios[count],
		};
	if (scenarios[count].name)
		return 1;
	return _cmocka_run_group_tests(argv[0], tests, count, NULL, NULL);
}
