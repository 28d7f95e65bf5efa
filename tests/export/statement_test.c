// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Where a delay goes in a line of C. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/random.h"
/* The front end is in no library, so the test takes in the file that it tests. */
#include "command/front/statement.c" /* NOLINT(bugprone-suspicious-include) */

static void expect(const char *text, unsigned int line, const char *wanted)
{
	assert_string_equal(statement_insert(text, line, "D()"), wanted);
}

static void goes_before_the_whole_statement(void **state)
{
	expect("{\n\ta();\n\tb(1,\n\t  2);\n}", 4,
	       "{\n\ta();\n\tD();\n\tb(1,\n\t  2);\n}");
	expect("{\n\tint x[] = {\n\t\t1 };\n}", 3,
	       "{\n\tD();\n\tint x[] = {\n\t\t1 };\n}");
	expect("{\nout:\n\ta();\n}", 3, "{\nout:\n\tD();\n\ta();\n}");
}

static void keeps_a_body_under_its_condition(void **state)
{
	expect("{\n\tif (a)\n\t\tb();\n\telse\n\t\tc();\n}", 3,
	       "{\n\tif (a)\n\t\t{ D(); b(); }\n\telse\n\t\tc();\n}");
	expect("{\n\tif (a)\n\t\tb();\n\telse if (c)\n\t\td();\n}", 4,
	       "{\n\tif (a)\n\t\tb();\n\telse if (D(), c)\n\t\td();\n}");
}

static void joins_a_call_that_is_already_there(void **state)
{
	expect("{\n\tif (a)\n\t\t{ E(); b(); }\n\tc();\n}", 3,
	       "{\n\tif (a)\n\t\t{ D(); E(); b(); }\n\tc();\n}");
}

static void takes_no_comment_or_string_for_code(void **state)
{
	expect("{\n\ta(\"; }\", /* ; { */\n\t  ';');\n}", 3,
	       "{\n\tD();\n\ta(\"; }\", /* ; { */\n\t  ';');\n}");
}

/* Even in text that is no C, it only ever adds, and adds the call once. */
static void loses_nothing_of_any_text(void **state)
{
	static const char *const pieces[] = {
		"if ", "else ", "for ", "do ", "case 1:", "x",	"(",  ")",
		"{",   "}",	";",	"=",   "\n",	  "\n", "\t", "\"",
		"/*",  "*/",	"//",	"#",   "\\",	  ":",
	};
	struct rng rng;

	rng_seed(&rng, 1);
	for (int round = 0; round < 5000; round++) {
		const char *text = "", *result, *at;

		for (unsigned int n = rng_below(&rng, 30); n; n--)
			text = format(
				"%s%s", text,
				pieces[rng_below(&rng, COUNT_OF(pieces))]);
		result = statement_insert(text, 1 + rng_below(&rng, 6), "@");
		assert_non_null(strchr(result, '@'));
		assert_ptr_equal(strchr(result, '@'), strrchr(result, '@'));
		for (at = text; *result; result++)
			at += *at == *result;
		assert_string_equal(at, "");
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(goes_before_the_whole_statement),
		cmocka_unit_test(keeps_a_body_under_its_condition),
		cmocka_unit_test(joins_a_call_that_is_already_there),
		cmocka_unit_test(takes_no_comment_or_string_for_code),
		cmocka_unit_test(loses_nothing_of_any_text),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
