// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Reports name the threads that a run spawns, up to the last actor. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "report/call_tree.h"

static const struct program program;
static const struct report report = { .program = &program };

static void a_thread_has_a_name_and_a_cpu(void **state)
{
	const struct moment when = { .at = { NR_ACTORS - 1, 2 }, .cpu = 3 };

	assert_string_equal(report_who(&report, &when).text,
			    "thread38 on CPU3");
	assert_string_equal(report_anchor(&report, when.at).text, "thread38:2");
}

static void threads_on_one_cpu_are_told_apart(void **state)
{
	static const char *const expected[] = {
		"thread0", "note", "thread38", "note", "thread0, continued",
	};
	const struct trace_event note = { .kind = TRACE_NOTE, .text = "note" };
	const struct moment first = { .at = { ACTOR_THREAD, 1 } };
	const struct moment last = { .at = { NR_ACTORS - 1, 1 } };
	struct timeline_entry entries[] = {
		{ .when = &first, .event = &note, .weight = WEIGHT_CAUSE },
		{ .when = &last, .event = &note, .weight = WEIGHT_CAUSE },
		{ .when = &first, .event = &note, .weight = WEIGHT_CAUSE },
	};
	const struct timeline timeline = { .report = &report,
					   .entries = entries,
					   .nr_entries = COUNT_OF(entries) };
	struct call_tree tree;

	call_tree_full(&tree, &timeline);
	assert_int_equal(tree.nr_rows, 6);
	for (size_t i = 0; i < COUNT_OF(expected); i++)
		assert_string_equal(tree.rows[i].text.text, expected[i]);
	free(tree.rows);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_thread_has_a_name_and_a_cpu),
		cmocka_unit_test(threads_on_one_cpu_are_told_apart),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
