// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Wrapping, the diagram's columns and JSON strings, on made-up input. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "report/diagram.h"
#include "report/json.h"
#include "report/wrap.h"
#include "base/random.h"

#define ROUNDS 2000
#define MAX_ROWS 12

struct made_tree {
	struct call_tree tree;
	struct row rows[MAX_ROWS];
	struct timeline_entry entries[MAX_ROWS];
	struct moment moments[MAX_ROWS];
};

static void add(struct made_tree *made, enum actor actor, unsigned int cpu,
		struct row row)
{
	unsigned int i = made->tree.nr_rows++;

	made->tree.rows = made->rows;
	made->moments[i] = (struct moment){ .at.actor = actor, .cpu = cpu };
	made->entries[i] = (struct timeline_entry){ .when = &made->moments[i] };
	made->rows[i] = row;
	made->rows[i].entry = &made->entries[i];
}

static struct row row_of(enum row_kind kind, unsigned int depth,
			 const char *text)
{
	return (struct row){ .kind = kind,
			     .depth = depth,
			     .text = phrase("%s", text) };
}

static char *draw(const struct made_tree *made)
{
	struct text_buffer buffer;

	diagram_print(text_buffer_open(&buffer), &made->tree);
	return text_buffer_close(&buffer);
}

static void assert_drawn(const struct made_tree *made, const char *expected)
{
	char *text = draw(made);

	assert_string_equal(text, expected);
	free(text);
}

static void assert_within_width(const char *text)
{
	while (*text) {
		size_t length = strcspn(text, "\n");

		assert_in_range(length, 0, REPORT_WIDTH);
		text += length + 1;
	}
}

static struct phrase random_words(struct rng *rng)
{
	static const char letters[] = "abcdefghijklmnopqrstuvwxyz_(),:/ ";
	unsigned int choices = rng_one_in(rng, 4) ? 26 : strlen(letters);
	unsigned int length = 1 + rng_below(rng, 200);
	struct phrase words = { "" };

	for (unsigned int i = 0; i < length; i++)
		words.text[i] = letters[rng_below(rng, choices)];
	return words;
}

static void strip_blanks(char *text)
{
	char *kept = text;

	for (; *text; text++)
		if (*text != ' ' && *text != '\n')
			*kept++ = *text;
	*kept = '\0';
}

static void wrapping_keeps_the_width_and_every_letter(void **state)
{
	struct rng rng;

	rng_seed(&rng, 1);
	for (int round = 0; round < ROUNDS; round++) {
		struct phrase words = random_words(&rng);
		struct margins margins = { rng_below(&rng, 70),
					   rng_below(&rng, 80),
					   rng_below(&rng, REPORT_WIDTH + 1) };
		struct text_buffer buffer;
		char *text;

		wrap_text(text_buffer_open(&buffer), margins, words.text);
		text = text_buffer_close(&buffer);
		assert_within_width(text);
		strip_blanks(text);
		strip_blanks(words.text);
		assert_string_equal(text, words.text);
		free(text);
	}
}

static void each_cpu_has_a_column(void **state)
{
	struct made_tree made = { 0 };

	add(&made, ACTOR_TASK, 0, row_of(ROW_CALL, 0, "outer()"));
	add(&made, ACTOR_ADAPTER, 0, row_of(ROW_REMARK, 0, "event"));
	add(&made, ACTOR_IRQ + 3, 3, row_of(ROW_CONTEXT, 0, "hard irq"));
	add(&made, ACTOR_TASK, 0, row_of(ROW_CALL, 1, "inner()"));
	assert_drawn(&made, "CPU0                                CPU3\n"
			    "----                                ----\n"
			    "outer()\n"
			    "                         ~~~ adapter: event ~~~\n"
			    "                                    <hard irq>\n"
			    "  inner()\n");
}

static void one_actor_has_one_column(void **state)
{
	struct made_tree made = { 0 };

	add(&made, ACTOR_TASK, 0, row_of(ROW_CALL, 0, "alone()"));
	assert_drawn(&made, "CPU0\n----\nalone()\n");
}

static void one_cpu_is_split_between_actors(void **state)
{
	struct made_tree made = { 0 };

	add(&made, ACTOR_TASK, 0, row_of(ROW_CALL, 0, "task()"));
	add(&made, ACTOR_WORKER, 0, row_of(ROW_CALL, 0, "work()"));
	assert_drawn(&made, "CPU0                                CPU0 too\n"
			    "----                                --------\n"
			    "task()\n"
			    "                                    work()\n");
}

static void three_cpus_name_themselves(void **state)
{
	struct made_tree made = { 0 };

	for (unsigned int cpu = 0; cpu < 3; cpu++)
		add(&made, ACTOR_IRQ + cpu, cpu,
		    row_of(ROW_CONTEXT, 0, "hard irq"));
	assert_drawn(&made,
		     "CPU0              CPU1              CPU2\n"
		     "----              ----              ----\n"
		     "<CPU0 hard irq>\n"
		     "                  <CPU1 hard irq>\n"
		     "                                    <CPU2 hard irq>\n");
}

static void a_long_statement_is_cut_and_says_so(void **state)
{
	struct made_tree made = { 0 };

	add(&made, ACTOR_TASK, 0,
	    row_of(ROW_STATEMENT, 0,
		   "if (wait_event_interruptible(queue->waiters, !list_empty(&queue->events) || closed))"));
	assert_drawn(
		&made,
		"CPU0\n----\nif (wait_event_interruptible(queue->waiters, !list_empty(...)))\n");
}

static void any_diagram_keeps_the_width(void **state)
{
	struct rng rng;

	rng_seed(&rng, 2);
	for (int round = 0; round < ROUNDS; round++) {
		unsigned int cpus = 1 + rng_below(&rng, SIM_MAX_CPUS);
		struct made_tree made = { 0 };
		char *text;

		for (unsigned int i = rng_below(&rng, MAX_ROWS + 1); i--;)
			add(&made, rng_below(&rng, NR_ACTORS),
			    rng_below(&rng, cpus),
			    row_of(rng_below(&rng, ROW_ALERT + 1),
				   rng_below(&rng, 40),
				   random_words(&rng).text));
		text = draw(&made);
		assert_within_width(text);
		free(text);
	}
}

static void assert_json(const char *bytes, const char *expected)
{
	json_t *string = json_text(bytes);

	assert_string_equal(json_string_value(string), expected);
	json_decref(string);
}

static void json_keeps_utf8_and_replaces_the_rest(void **state)
{
	assert_json("<\"é\" € 🙂>", "<\"é\" € 🙂>");
	assert_json("a\xff"
		    "b",
		    "a\ufffdb");
	assert_json("cut \xe2\x82", "cut \ufffd\ufffd");
	assert_json("overlong \xc0\xbc", "overlong \ufffd\ufffd");
	assert_json("surrogate \xed\xa0\x80", "surrogate \ufffd\ufffd\ufffd");
}

static void any_bytes_make_a_json_string(void **state)
{
	struct rng rng;

	rng_seed(&rng, 3);
	for (int round = 0; round < ROUNDS; round++) {
		uint64_t bytes[] = { rng_next(&rng), rng_next(&rng) };
		json_t *string = json_bytes((const char *)bytes, sizeof(bytes));

		assert_true(json_string_length(string) >= sizeof(bytes));
		json_decref(string);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(wrapping_keeps_the_width_and_every_letter),
		cmocka_unit_test(each_cpu_has_a_column),
		cmocka_unit_test(one_actor_has_one_column),
		cmocka_unit_test(one_cpu_is_split_between_actors),
		cmocka_unit_test(three_cpus_name_themselves),
		cmocka_unit_test(a_long_statement_is_cut_and_says_so),
		cmocka_unit_test(any_diagram_keeps_the_width),
		cmocka_unit_test(json_keeps_utf8_and_replaces_the_rest),
		cmocka_unit_test(any_bytes_make_a_json_string),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
