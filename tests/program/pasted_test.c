// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Programs as people pass them on read like clean ones. */
#include "fixture.h"

#include <ctype.h>

#include "program/generate.h"
#include "base/random.h"

/* One way to mistreat a text; a NULL member does nothing. */
struct habit {
	const char *before, *after;
	const char *quote, *blank, *line_end;
	bool shouts, unindents;
};

static const struct habit habits[] = {
	{ .line_end = "\r\n" },
	{ .line_end = "\r" },
	{ .line_end = " \t\n" },
	{ .line_end = "\n\n" },
	{ .line_end = " # a remark\n" },
	{ .blank = "\t" },
	{ .blank = "   " },
	{ .blank = "\xc2\xa0" },
	{ .blank = "\xa0" },
	{ .blank = "\xe2\x80\xaf" },
	{ .shouts = true },
	{ .unindents = true },
	{ .quote = "    " },
	{ .quote = "> " },
	{ .quote = ">> > " },
	{ .before = "\xef\xbb\xbf" },
	{ .before = "cqfuzz found this on Monday\n======\n\n" },
	{ .before = "Subject: [BUG] x = y\n\nSee:\n```text\n",
	  .after = "```\nburn_box box0\nis where it crashes.\n" },
	{ .after = "\n-- \nA. Sender\nhttps://example.org/?a=b\n" },
	{ .before = "Somebody wrote:\n",
	  .quote = "> ",
	  .after = "\nThanks, task a does crash.\nburn_box is the cause.\n" },
};

static char *append(char *end, const char *text, const char *otherwise)
{
	return stpcpy(end, text ? text : otherwise);
}

static const char *mistreated(const char *clean, const struct habit *habit)
{
	static char text[PROGRAM_MAX_BYTES];
	char *end = append(text, habit->before, "");

	while (*clean) {
		end = append(end, habit->quote, "");
		if (habit->unindents)
			clean += strspn(clean, " ");
		for (; *clean != '\n'; clean++) {
			if (*clean == ' ')
				end = append(end, habit->blank, " ");
			else
				*end++ = habit->shouts ? (char)toupper(*clean) :
							 *clean;
		}
		end = append(end, habit->line_end, "\n");
		clean++;
	}
	append(end, habit->after, "");
	return text;
}

static void assert_reads_the_same(const struct program *clean,
				  const struct habit *habit)
{
	static struct program pasted;
	const char *text = mistreated(printed(clean), habit);

	parse_or_fail(text, &pasted);
	/* A name keeps its case. */
	for (unsigned int t = 0; t < pasted.nr_tasks; t++)
		pasted.tasks[t].name[0] =
			(char)tolower(pasted.tasks[t].name[0]);
	if (!program_equal(clean, &pasted))
		fail_msg("misread:\n%s", text);
}

static void each_habit_alone(void **state)
{
	static struct program clean;

	parse_or_fail(sample_text, &clean);
	for (size_t i = 0; i < COUNT_OF(habits); i++)
		assert_reads_the_same(&clean, &habits[i]);
}

static const struct habit *any_habit(struct rng *rng)
{
	return &habits[rng_below(rng, COUNT_OF(habits))];
}

static void habits_together(void **state)
{
	static struct program clean;
	struct rng rng = { 1 };

	for (unsigned int seed = 0; seed < 3000; seed++) {
		struct habit habit = *any_habit(&rng);

		habit.blank = any_habit(&rng)->blank;
		habit.line_end = any_habit(&rng)->line_end;
		habit.shouts = rng_one_in(&rng, 2);
		habit.unindents = rng_one_in(&rng, 2);
		program_generate(&clean, NULL, seed);
		assert_reads_the_same(&clean, &habit);
	}
}

static void header_survives_too(void **state)
{
	static const struct habit habit = { .quote = "> ",
					    .blank = "\xc2\xa0",
					    .line_end = " \r\n",
					    .shouts = true };
	const char *text = mistreated(
		"cqfuzz 1\n# code: core\n# sanitizer: thread\n# trace-hash: ab\n",
		&habit);
	struct program_header header;

	program_header_parse(text, strlen(text), &header);
	assert_string_equal(header.code, "core");
	assert_string_equal(header.sanitizer, "thread");
	assert_int_equal(header.trace_hash, 0xab);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(each_habit_alone),
		cmocka_unit_test(habits_together),
		cmocka_unit_test(header_survives_too),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
