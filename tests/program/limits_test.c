// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The last argument and the last actor work as the first ones do. */
#include "fixture.h"

#include "program/mutate.h"
#include "program/shrink.h"

#define START "cqfuzz 1\n\ntask a\n  box0 = make_box\n"
#define LAST (OP_MAX_ARGS - 1)

static const char wide_text[] = START
	"  lid0 = make_lid box0\n"
	"  wrap_box box0 a=1 b=2 c=3 d=4 e=5 f=6 g=7 h=8 i=9 j=10 lid=lid0\n";

static const char threads_text[] = START
	"\nfault toy_jam in thread38:2\n"
	"switch in a:1 before kfree to thread38\n"
	"switch in thread0:3 before exit to a\n";

static struct program program;

static void twelve_arguments_parse_and_print(void **state)
{
	parse_or_fail(wide_text, &program);
	assert_int_equal(op_nr_args(program.ops[2].def), 12);
	assert_int_equal(program.ops[2].args[LAST - 1], 10);
	assert_int_equal(program.ops[2].args[LAST], 1);
	assert_string_equal(printed(&program), wide_text);
}

static void each_of_twelve_arguments_is_mutated(void **state)
{
	static struct program before;
	unsigned int changed = 0;

	parse_or_fail(wide_text, &before);
	before.target = vocabulary_target("toys");
	for (unsigned int seed = 0; seed < 4000; seed++) {
		unsigned int differing = 0;
		int at;

		program_copy(&program, &before);
		program_edit(&program, seed);
		assert_valid(&program);
		at = find_named(&program, "wrap_box");
		for (unsigned int i = 0; at >= 0 && i < OP_MAX_ARGS; i++)
			if (program.ops[at].args[i] != before.ops[2].args[i])
				differing |= 1U << i;
		/* A new operation would differ in many arguments at once. */
		if (!(differing & (differing - 1)))
			changed |= differing;
	}
	/* A new box for the first argument shifts the last one too. */
	assert_int_equal(changed | 1, (1U << OP_MAX_ARGS) - 1);
}

static void needs_the_last_two(void *context, const struct program *candidate,
			       bool record, struct shrink_verdict *verdict)
{
	int at = find_named(candidate, "wrap_box");

	verdict->same = at >= 0 && candidate->ops[at].args[LAST - 1] >= 4 &&
			candidate->ops[at].args[LAST] != ARG_ABSENT;
}

static void twelve_arguments_shrink(void **state)
{
	const struct shrink_oracle oracle = { .run = needs_the_last_two };

	parse_or_fail(wide_text, &program);
	assert_true(program_shrink(&program, &oracle, NULL));
	assert_string_equal(printed(&program),
			    START "  lid0 = make_lid box0\n"
				  "  wrap_box box0 j=4 lid=lid0\n");
}

/* This is what lets a later release add an argument or a device option. */
static void what_a_file_leaves_out_stays_out(void **state)
{
	const char *text = START "  wrap_box box0 a=1\n";

	parse_or_fail(text, &program);
	assert_int_equal(program.ops[1].args[LAST], ARG_ABSENT);
	assert_int_equal(program_device(&program, &toy_mode_option), 0);
	assert_string_equal(printed(&program), text);
}

static void faults_and_switches_name_spawned_threads(void **state)
{
	const char *beyond = START "fault toy_jam in thread39\n";

	parse_or_fail(threads_text, &program);
	assert_int_equal(program.faults[0].in.actor, NR_ACTORS - 1);
	assert_int_equal(program.schedule.switches[0].to, NR_ACTORS - 1);
	assert_int_equal(program.schedule.switches[1].in.actor, ACTOR_THREAD);
	assert_string_equal(printed(&program), threads_text);
	assert_false(
		program_parse(beyond, strlen(beyond), &program, NULL, NULL));
}

static void needs_the_last_thread(void *context,
				  const struct program *candidate, bool record,
				  struct shrink_verdict *verdict)
{
	for (unsigned int i = 0; i < candidate->schedule.nr_switches; i++)
		verdict->same |= candidate->schedule.switches[i].to ==
				 NR_ACTORS - 1;
}

static void shrinking_keeps_a_switch_to_a_thread(void **state)
{
	const struct shrink_oracle oracle = { .run = needs_the_last_thread };

	parse_or_fail(threads_text, &program);
	/* The result would not read back if the task kept this name. */
	strcpy(program.tasks[0].name, "Thread38");
	assert_true(program_shrink(&program, &oracle, NULL));
	assert_string_equal(printed(&program),
			    START "\nswitch in a:1 before kfree to thread38\n");
}

static void a_task_may_have_a_threads_name(void **state)
{
	const char *text = "cqfuzz 1\n\ntask thread0\n  toy_idle\n\n"
			   "switch in init before block to thread0\n";

	parse_or_fail(text, &program);
	assert_int_equal(program.schedule.switches[0].to, ACTOR_TASK);
	assert_string_equal(printed(&program), text);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(twelve_arguments_parse_and_print),
		cmocka_unit_test(each_of_twelve_arguments_is_mutated),
		cmocka_unit_test(twelve_arguments_shrink),
		cmocka_unit_test(what_a_file_leaves_out_stays_out),
		cmocka_unit_test(faults_and_switches_name_spawned_threads),
		cmocka_unit_test(shrinking_keeps_a_switch_to_a_thread),
		cmocka_unit_test(a_task_may_have_a_threads_name),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
