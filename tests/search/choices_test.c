// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Which programs a search finds worth running, and which it cuts short. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "program/generate.h"
#include "program/mutate.h"
#include "program/parse.h"
/* Only the fuzz targets link these, so the test takes them in. */
#include "search/libfuzzer/costs.c" /* NOLINT(bugprone-suspicious-include) */
#include "search/libfuzzer/kept.c" /* NOLINT(bugprone-suspicious-include) */
#include "search/libfuzzer/loose_ends.c" /* NOLINT(bugprone-suspicious-include) */
#include "search/libfuzzer/novelty.c" /* NOLINT(bugprone-suspicious-include) */

#define WITH_QP \
	"cqfuzz 1\ntask a\ncq0 = alloc_cq ctx=workqueue\nqp0 = create_qp cq0\n"

static const struct program *parsed(const char *text)
{
	static struct program program;
	struct program_error error;

	assert_true(program_parse(text, strlen(text), &program, NULL, &error));
	return &program;
}

static unsigned int sequences(const char *text, enum novelty_use use)
{
	return novelty_of_sequences(parsed(text), use);
}

static void a_sequence_is_less_novel_once_it_has_run(void **state)
{
	const char *const one = WITH_QP "post_send qp0\ndrain_qp qp0\n";
	const char *const other = WITH_QP "drain_qp qp0\npost_send qp0\n";
	const unsigned int at_first = sequences(one, NOVELTY_RATE);

	assert_int_equal(sequences(one, NOVELTY_COUNT), at_first);
	assert_int_equal(sequences(one, NOVELTY_RATE), at_first / 2);
	assert_true(sequences(other, NOVELTY_RATE) > at_first / 2);
}

static void a_rival_is_worth_more_on_the_victims_object(void **state)
{
	const char *const near = WITH_QP
		"post_send qp0\ntask b\ndrain_qp qp0\n";
	const char *const far = WITH_QP
		"post_send qp0\ntask b\npd0 = alloc_pd\n";
	const unsigned int of_far = novelty_of_rival(parsed(far), 2,
						     NOVELTY_RATE);

	assert_true(novelty_of_rival(parsed(near), 2, NOVELTY_RATE) > of_far);
	for (unsigned int i = 0; i < 100; i++)
		novelty_of_rival(parsed(near), 2, NOVELTY_COUNT);
	assert_true(novelty_of_rival(parsed(near), 2, NOVELTY_RATE) < of_far);
}

static void note_step(enum sim_point point, const volatile void *object,
		      uintptr_t site)
{
	loose_ends_note(site);
}

static unsigned int times_kept(const char *text, unsigned int runs)
{
	const struct run_options options = { .on_point = note_step };
	unsigned int kept = 0;
	struct run_result result;

	while (runs--) {
		loose_ends_begin_run();
		run_program(parsed(text), &options, &result);
		costs_note_run(parsed(text), &result);
		loose_ends_end_run(parsed(text));
		kept += loose_ends_take() != NULL;
	}
	return kept;
}

static void only_work_that_is_left_running_is_a_loose_end(void **state)
{
	assert_int_equal(
		times_kept(WITH_QP
			   "post_send qp0\ndestroy_qp qp0\nfree_cq cq0\n",
			   1),
		0);
	assert_int_equal(times_kept(WITH_QP "post_send qp0\n", FIRST_RUNS),
			 FIRST_RUNS);
	assert_in_range(times_kept(WITH_QP "post_send qp0\n", 200), 5, 30);
}

static void a_kept_program_opens_as_it_was(void **state)
{
	static struct program program, opened;

	for (unsigned int seed = 0; seed < 500; seed++) {
		struct kept kept;

		program_generate(&program, vocabulary_target("all"), seed);
		for (unsigned int i = 0; i < seed % 8; i++)
			program_mutate(&program, seed * 8 + i);
		program.schedule.nr_switches = seed % 3;
		program.schedule.switches[1].nth = seed;
		kept = kept_copy(&program, seed);
		assert_int_equal(kept_open(&kept, &opened), seed);
		assert_true(program_equal(&opened, &program));
		assert_ptr_equal(opened.target, program.target);
	}
}

static unsigned int steps_granted, times_asked;

static unsigned int more_steps(void)
{
	times_asked++;
	return steps_granted;
}

static void
a_run_is_cut_short_only_in_its_tasks_and_if_the_search_says_so(void **state)
{
	const struct program *program = parsed(WITH_QP
					       "post_send qp0 count=9\n");
	struct run_options options = { .more_steps = more_steps };
	struct run_result whole, result;

	run_program(program, &options, &whole);
	options.step_limit = whole.task_steps + 1;
	run_program(program, &options, &result);
	assert_int_equal(times_asked, 0);

	options.step_limit = whole.task_steps / 2;
	run_program(program, &options, &result);
	assert_true(result.was_cut_short && !result.came_to_rest);
	assert_int_equal(result.task_steps, options.step_limit);
	assert_int_equal(result.nr_findings, 0);

	steps_granted = whole.task_steps;
	run_program(program, &options, &result);
	assert_false(result.was_cut_short);
	assert_int_equal(result.trace_hash, whole.trace_hash);
	assert_int_equal(times_asked, 2);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_sequence_is_less_novel_once_it_has_run),
		cmocka_unit_test(a_rival_is_worth_more_on_the_victims_object),
		cmocka_unit_test(a_kept_program_opens_as_it_was),
		cmocka_unit_test(only_work_that_is_left_running_is_a_loose_end),
		cmocka_unit_test(
			a_run_is_cut_short_only_in_its_tasks_and_if_the_search_says_so),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
