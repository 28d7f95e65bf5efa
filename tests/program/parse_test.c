// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "fixture.h"

#include "program/generate.h"
#include "program/print.h"
#include "base/random.h"

#define TASK "cqfuzz 1\ntask a\n"
#define BOX TASK "box0 = make_box\n"

static struct program program;
static struct program_source source;
static struct program_error error;

static bool parse(const char *text)
{
	return program_parse(text, strlen(text), &program, &source, &error);
}

static void sample_means_what_it_says(void **state)
{
	assert_true(parse(sample_text));
	assert_ptr_equal(program.target, vocabulary_target("toys"));
	assert_int_equal(program_device(&program, &toy_mode_option), 2);
	assert_int_equal(program.tasks[1].first_op, 3);
	assert_int_equal(program.ops[0].args[1], -1);
	assert_int_equal(program.ops[1].args[0], 3);
	assert_int_equal(program.ops[3].args[2], ARG_ABSENT);
	assert_int_equal(program.faults[0].in.unit, 1);
	assert_int_equal(program.faults[1].in.actor, ACTOR_IRQ);
	assert_int_equal(program.faults[2].in.actor, ACTOR_NONE);
	assert_int_equal(program.schedule.seed, UINT32_MAX);
	assert_int_equal(program.schedule.switches[0].point, POINT_KFREE);
	assert_int_equal(program.schedule.switches[1].to, ACTOR_TASK + 1);
	assert_int_equal(source.op_lines[3], 11);
	assert_int_equal(source.fault_lines[1], 17);
	assert_int_equal(source.switch_lines[1], 21);
	assert_string_equal(printed(&program), sample_text);
}

static void other_spellings_print_the_usual_way(void **state)
{
	assert_true(parse("cqfuzz 1\n"
			  "fault toy_jam sticky nth = 1 in a:2\n"
			  "task a\n"
			  "box01=make_box size = 0x4 colour=red\n"
			  "shake_box times=010 box=box1\n"));
	assert_string_equal(printed(&program),
			    "cqfuzz 1\n\ntask a\n  box1 = make_box\n"
			    "  shake_box box1 times=10\n\n"
			    "fault toy_jam in a:2 sticky\n");
}

static void task_names_stay_text(void **state)
{
	const char *text =
		"cqfuzz 1\n\ntask <b>\"x='#:y\"</b>\xc3\xa0\n  toy_idle\n\n"
		"switch in <b>\"x='#:y\"</b>\xc3\xa0:1 before exit to init\n";

	assert_true(parse(text));
	assert_string_equal(printed(&program), text);
}

static const struct refusal {
	const char *text;
	unsigned int line;
	const char *message;
} refusals[] = {
	{ "", 0, "empty" },
	{ "task a\n", 0, "no version line" },
	{ "\ncqfuz 1\n", 2, "did you mean 'cqfuzz 1'?" },
	{ "cqfuzz 2\nnew words\n", 1, "format version 2" },
	{ "cqfuzz 99999999999999999999999\n", 1, "use a newer cqfuzz" },
	{ "cqfuzz 0\n", 1, "no format version 0" },
	{ "cqfuzz 1\ntsak a\n", 2, "'tsak'; did you mean 'task'?" },
	{ "cqfuzz 1\ntarget toyz\n", 2, "did you mean 'toys'?" },
	{ "cqfuzz 1\ntarget toys\ntarget toys\n", 3, "given twice" },
	{ "cqfuzz 1\ndevice toy_mod=red\n", 2, "did you mean 'toy_mode'?" },
	{ "cqfuzz 1\ndevice toy_mode=mauve\n", 2, "red or green or blue" },
	{ "cqfuzz 1\ndevice toy_mode=red\ndevice toy_mode=red\n", 3, "twice" },
	{ "cqfuzz 1\ntoy_idle\n", 2, "in no task" },
	{ "cqfuzz 1\ntask\n", 2, "needs a name" },
	{ "cqfuzz 1\ntask a b\n", 2, "unexpected 'b'" },
	{ "cqfuzz 1\ntask IRQ0\n", 2, "already called 'IRQ0'" },
	{ "cqfuzz 1\ntask a:1\n", 2, "cannot end in ':'" },
	{ "cqfuzz 1\ntask \x1b[1m\n", 2, "'?[1m' has a control character" },
	{ "cqfuzz 1\ntask caf\xe9\n", 2, "not UTF-8" },
	{ "cqfuzz 1\ntask \xc0\xaf\n", 2, "not UTF-8" },
	{ "cqfuzz 1\ntask \xed\xa0\x80\n", 2, "not UTF-8" },
	{ "cqfuzz 1\ntask \xf4\x90\x80\x80\n", 2, "not UTF-8" },
	{ "cqfuzz 1\ntask a?\xe2\x82", 2, "not UTF-8" },
	{ TASK "box0 = make_box size=0x\n", 3, "not '0x'" },
	{ TASK "box0 = make_box size=1x\n", 3, "not '1x'" },
	{ TASK "box0 = make_box size=+1\n", 3, "not '+1'" },
	{ TASK "task A\n", 3, "already called 'A'" },
	{ TASK "box0 = make_bxo\n", 3, "did you mean 'make_box'?" },
	{ TASK "box0 make_box\n", 3, "expected '=' after 'box0'" },
	{ TASK "make_box\n", 3, "as in 'box0 = make_box'" },
	{ TASK "lid0 = make_box\n", 3, "as in 'box0 = make_box'" },
	{ TASK "box0 = toy_idle\n", 3, "makes no object" },
	{ TASK "toy_idle now\n", 3, "takes no arguments" },
	{ TASK "box0 = make_box szie=1\n", 3, "did you mean 'size'?" },
	{ TASK "box0 = make_box size\n", 3, "needs a value" },
	{ TASK "box0 = make_box size=\n", 3, "needs a value" },
	{ TASK "box0 = make_box size=1 size=2\n", 3, "given twice" },
	{ TASK "box0 = make_box size=1001\n", 3, "from -1 to 1000" },
	{ TASK "box0 = make_box size=4294967297\n", 3, "from -1 to 1000" },
	{ TASK "box0 = make_box size=1,000\n", 3, "not '1,000'" },
	{ BOX "box0 = make_box\n", 4, "already made on line 3" },
	{ BOX "burn_box\n", 4, "needs an object" },
	{ BOX "burn_box box1\n", 4, "'box1'; did you mean 'box0'?" },
	{ BOX "tap_lid box0\n", 4, "like lid0, not box0" },
	{ BOX "turn_key box0\n", 4, "like toykey0, not box0" },
	{ BOX "lid0 = make_lid box0 under=lid0\n", 4, "from itself" },
	{ BOX "fault toy_jma\n", 4, "did you mean 'toy_jam'?" },
	{ BOX "fault toy_jam stiky\n", 4, "did you mean 'sticky'?" },
	{ BOX "fault toy_jam nth=0\n", 4, "from 1 to" },
	{ BOX "fault toy_jam in a:2\n", 4, "no operation 2" },
	{ BOX "fault toy_jam in b:1\n", 4, "unknown task or actor 'b'" },
	{ BOX "schedule randm\n", 4, "did you mean 'random'?" },
	{ BOX "schedule random seed=4294967296\n", 4, "to 4294967295" },
	{ BOX "switch in a:1 after kfree to init\n", 4, "expected 'before'" },
	{ BOX "switch in a:1 before kfre to init\n", 4, "mean 'kfree'?" },
	{ BOX "switch in a:1 before kfree nht=2 to init\n", 4, "'nth', not" },
	{ BOX "switch in a:1 before kfree\n", 4, "ends where 'to'" },
	{ BOX "cqfuzz 1\n", 4, "a second program" },
	{ BOX "```\ncqfuzz 1\n", 5, "a second program" },
	{ BOX "-----\nburn_box box0\n", 5, "below the '--'" },
	{ BOX "> burn_box box0\n", 4, "not quoted like" },
	{ "> cqfuzz 1\n> task a\n> box0 = make_box\nsize=2\n", 4,
	  "not quoted" },
	{ "> cqfuzz 1\n> fault toy_jam\nsticky\n", 3, "not quoted" },
	{ "device toy_mode=red\ncqfuzz 1\n", 1, "above the version line" },
};

static void mistakes_get_a_line_and_a_cause(void **state)
{
	for (size_t i = 0; i < COUNT_OF(refusals); i++) {
		const struct refusal *row = &refusals[i];

		if (parse(row->text))
			fail_msg("accepted:\n%s", row->text);
		if (error.line != row->line ||
		    !strstr(error.message, row->message))
			fail_msg("line %u: %s\n%s", error.line, error.message,
				 row->text);
	}
}

static void utf16_without_a_mark_is_named(void **state)
{
	static const char text[] = "c\0q\0f\0u\0z\0z\0 \0"
				   "1\0\n";

	assert_false(program_parse(text, sizeof(text), &program, NULL, &error));
	assert_non_null(strstr(error.message, "UTF-16"));
}

/* @format gets the number of each repeat. */
static void assert_limit(const char *format, unsigned int limit)
{
	static char text[PROGRAM_MAX_BYTES] = TASK;
	char *end = text + strlen(TASK);

	for (unsigned int i = 0; i < limit; i++)
		end += sprintf(end, format, i);
	assert_true(parse(text));
	assert_valid(&program);
	sprintf(end, format, limit);
	assert_false(parse(text));
	assert_int_equal(error.line, limit + 3);
	assert_non_null(strstr(error.message, "the limit is"));
}

static void limits_are_exact(void **state)
{
	static char blanks[PROGRAM_MAX_BYTES + 1];

	assert_limit("task t%u\n", SIM_MAX_TASKS - 1);
	assert_limit("box%u = make_box\n", PROGRAM_MAX_OPS);
	assert_limit("fault toy_jam nth=1%u\n", PROGRAM_MAX_FAULTS);
	assert_limit("switch in init before exit nth=1%u to a\n",
		     SIM_MAX_SWITCHES);

	memset(blanks, ' ', sizeof(blanks));
	memcpy(blanks, TASK, sizeof(TASK) - 1);
	assert_true(
		program_parse(blanks, PROGRAM_MAX_BYTES, &program, NULL, NULL));
	assert_false(
		program_parse(blanks, sizeof(blanks), &program, NULL, &error));
	assert_string_equal(error.message, PROGRAM_TOO_LARGE);
}

static void header_reads_back_and_is_no_comment(void **state)
{
	static const struct program_header header = {
		.finding = "use-after-free:poll:free",
		.code = "linux",
		.version = "6.12.1",
		.nr_patches = 2,
		.patches = { { "my fix #2.patch", "0abc", false },
			     { "face", "12", true } },
		.sanitizer = "thread",
		.trace_hash = 0x0123456789abcdef,
	};
	char text[2048];

	assert_true(parse(sample_text));
	program_print(&program, &header, text, sizeof(text));
	assert_true(parse(text));
	assert_memory_equal(&source.header, &header, sizeof(header));
	assert_int_equal(source.nr_comments, 0);
}

static void header_cannot_add_statements(void **state)
{
	static const struct program_header header = {
		.nr_patches = 1,
		.patches = { { "x\ntask evil\r#", "1", false } },
	};
	char text[256];

	program_init(&program);
	program_print(&program, &header, text, sizeof(text));
	assert_true(parse(text));
	assert_int_equal(program.nr_tasks, 0);
	assert_string_equal(source.header.patches[0].name, "x?task evil?#");
}

static void comments_are_kept_with_their_lines(void **state)
{
	assert_true(
		parse("# code: see below\n" TASK "toy_idle # <i>why</i> \n"));
	assert_string_equal(source.header.code, "");
	assert_int_equal(source.nr_comments, 2);
	assert_int_equal(source.comments[1].line, 4);
	assert_int_equal(source.comments[1].length, strlen("<i>why</i>"));
	assert_memory_equal(source.comments[1].text, "<i>why</i>", 10);
}

static void short_buffer_is_cut_and_says_so(void **state)
{
	char text[] = "xxxxxxxxxx";

	assert_true(parse(sample_text));
	assert_int_equal(program_print(&program, NULL, text, 7),
			 strlen(sample_text));
	assert_memory_equal(text, "cqfuzz\0xxx", sizeof(text));
}

static void lenient_reading_drops_lines_and_dependents(void **state)
{
	const char *text = "task a\nbox0 = make_box size=x\n"
			   "lid0 = make_lid box0\ntap_lid lid0\n"
			   "toy_idle\nfault toy_jam in a:4\nfault toy_jam\n";

	assert_int_equal(program_parse_lenient(text, strlen(text), &program,
					       &source),
			 4);
	assert_string_equal(
		printed(&program),
		"cqfuzz 1\n\ntask a\n  toy_idle\n\nfault toy_jam\n");
	assert_int_equal(source.op_lines[0], 5);
}

static void lenient_reading_of_damage_is_valid(void **state)
{
	static char text[PROGRAM_MAX_BYTES];
	struct rng rng = { 1 };

	for (unsigned int seed = 0; seed < 5000; seed++) {
		uint32_t size;

		program_generate(&program, NULL, seed);
		size = (uint32_t)program_print(&program, NULL, text,
					       sizeof(text));
		for (unsigned int n = rng_below(&rng, 8); n; n--)
			text[rng_below(&rng, size)] =
				rng_one_in(&rng, 2) ?
					text[rng_below(&rng, size)] :
					(char)rng_next(&rng);
		program_parse_lenient(text, size - rng_below(&rng, 9), &program,
				      &source);
		assert_valid(&program);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(sample_means_what_it_says),
		cmocka_unit_test(other_spellings_print_the_usual_way),
		cmocka_unit_test(task_names_stay_text),
		cmocka_unit_test(mistakes_get_a_line_and_a_cause),
		cmocka_unit_test(utf16_without_a_mark_is_named),
		cmocka_unit_test(limits_are_exact),
		cmocka_unit_test(header_reads_back_and_is_no_comment),
		cmocka_unit_test(header_cannot_add_statements),
		cmocka_unit_test(comments_are_kept_with_their_lines),
		cmocka_unit_test(short_buffer_is_cut_and_says_so),
		cmocka_unit_test(lenient_reading_drops_lines_and_dependents),
		cmocka_unit_test(lenient_reading_of_damage_is_valid),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
