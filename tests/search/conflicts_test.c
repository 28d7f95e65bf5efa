// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Which operations a search takes to meet in the same memory. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "program/parse.h"
#include "search/places.h"
/* Only the fuzz targets link these, so the test takes them in. */
#include "search/libfuzzer/conflicts.c" /* NOLINT(bugprone-suspicious-include) */
#include "search/libfuzzer/costs.c" /* NOLINT(bugprone-suspicious-include) */
#include "search/libfuzzer/footprint.c" /* NOLINT(bugprone-suspicious-include) */
#include "search/libfuzzer/kept.c" /* NOLINT(bugprone-suspicious-include) */
#include "search/libfuzzer/novelty.c" /* NOLINT(bugprone-suspicious-include) */

#define WITH_QP \
	"cqfuzz 1\ntask a\ncq0 = alloc_cq ctx=workqueue\nqp0 = create_qp cq0\n"

static struct program program;

static void note_step(enum sim_point point, const volatile void *object,
		      uintptr_t site)
{
	footprint_note_step(place_of_step(point, object, site));
}

static const struct footprint *survey(const char *text)
{
	const struct run_options options = { .on_point = note_step };
	struct run_result result;

	assert_true(program_parse(text, strlen(text), &program, NULL, NULL));
	places_begin_run();
	footprint_begin_run(&program);
	access_watcher = footprint_note_access;
	run_program(&program, &options, &result);
	assert_true(result.came_to_rest);
	return footprint_of_run();
}

static void a_completion_is_blamed_on_the_operation_that_posted(void **state)
{
	const struct footprint *found =
		survey(WITH_QP "post_send qp0\npd0 = alloc_pd\n");
	unsigned int of_post = 0;

	for (unsigned int i = 0; i < found->nr_touches; i++)
		of_post += found->touches[i].is_deferred &&
			   found->touches[i].op == 2;
	assert_true(of_post > 0);
}

static void forget_all(void)
{
	memset(all_users, 0, sizeof(all_users));
	nr_contested = 0;
}

static const char *name_of(const struct example *example)
{
	kept_open(&example->input, &program);
	assert_int_equal(program.nr_tasks, 1);
	return program.ops[example->op].def->name;
}

static bool is_ever_picked(const char *victim, const char *rival)
{
	struct conflict conflict;

	for (unsigned int seed = 0; seed < 200; seed++)
		if (conflicts_pick(&conflict, seed) &&
		    !strcmp(name_of(&conflict.victim), victim) &&
		    !strcmp(name_of(&conflict.rivals[0]), rival))
			return true;
	return false;
}

static void operations_of_two_programs_meet_over_one_field(void **state)
{
	forget_all();
	conflicts_learn(&program, 100, survey(WITH_QP "post_send qp0\n"));
	assert_false(is_ever_picked("post_send", "destroy_qp"));
	conflicts_learn(&program, 100,
			survey(WITH_QP "task b\ndestroy_qp qp0\n"));
	assert_true(is_ever_picked("post_send", "destroy_qp"));
}

/* Each call has a field of its own, which the last two operations touch. */
static bool do_conflict(struct touch first, struct touch second)
{
	static struct footprint made_up;
	static uint32_t path;
	struct touch both[] = { first, second };

	made_up = *survey(WITH_QP "post_send qp0\npost_recv qp0\n");
	both[0].op = 2;
	both[0].path = ++path;
	both[1].op = 3;
	both[1].path = ++path;
	made_up.touches = both;
	made_up.nr_touches = COUNT_OF(both);
	forget_all();
	conflicts_learn(&program, 100, &made_up);
	return is_ever_picked("post_send", "post_recv");
}

static void a_conflict_takes_a_write_and_for_a_race_no_common_lock(void **state)
{
	const struct touch read = { .locks = 1 };

	assert_false(do_conflict(read, read));
	assert_true(do_conflict(read,
				(struct touch){ .writes = true, .locks = 2 }));
	assert_int_equal(
		do_conflict(read, (struct touch){ .writes = true, .locks = 3 }),
		!WATCHES_FOR_RACES);
	assert_false(do_conflict(read, (struct touch){ .writes = true,
						       .is_fresh = true }));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(
			a_completion_is_blamed_on_the_operation_that_posted),
		cmocka_unit_test(
			operations_of_two_programs_meet_over_one_field),
		cmocka_unit_test(
			a_conflict_takes_a_write_and_for_a_race_no_common_lock),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
