// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * Diagrams are checked against the traces of random programs. The reference core
 * has no bugs, so each run gets a made-up finding: one of its own frees, and some
 * later step. What a diagram says is compared with the raw events and stacks.
 */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/random.h"
#include "base/text.h"
#include "check/blocks.h"
#include "program/generate.h"
#include "report/brief.h"
#include "report/diagram.h"

#define PROGRAMS 40

struct sample {
	struct program program;
	struct run_result result;
	struct finding finding;
	struct report report;
	struct timeline timeline;
	struct call_tree tree;
};

/* This is a call as the reader of a diagram sees it. */
struct drawn_call {
	const struct row *row;
	const char *function;
	bool after_gap;
	/* The first step that was drawn inside it had these callers. */
	struct calls callers;
	bool has_step;
	unsigned int nr_driver_calls;
};

struct reader {
	struct drawn_call open[SYMBOLS_MAX_FRAMES];
	unsigned int depth, unit;
};

/* These count how often the rarer checks had something to look at. */
static unsigned int nr_samples, nr_deferred, nr_puts, nr_short;

static const struct trace_event *pick(const struct run_result *result,
				      struct rng *rng, unsigned int first,
				      enum trace_kind kind)
{
	const struct trace_event *chosen = NULL;
	unsigned int count = 0;

	for (unsigned int i = first; i < result->nr_events; i++)
		if (result->events[i].kind == kind &&
		    (kind == TRACE_FREE ||
		     stack_site(&result->events[i].when.stack).file) &&
		    rng_one_in(rng, ++count))
			chosen = &result->events[i];
	return chosen;
}

static bool make_sample(struct sample *sample, unsigned int seed)
{
	const struct run_options traced = { .trace = true };
	const struct trace_event *freed, *use;
	const struct heap_block *block;
	struct rng rng;

	rng_seed(&rng, seed);
	program_generate(&sample->program,
			 vocabulary_target(seed % 2 ? "all" : "uobject"), seed);
	run_program(&sample->program, &traced, &sample->result);
	freed = pick(&sample->result, &rng, 0, TRACE_FREE);
	use = freed ? pick(&sample->result, &rng, freed - sample->result.events,
			   TRACE_POINT) :
		      NULL;
	if (!use)
		return false;
	block = heap_block_at(freed->object);
	sample->finding = (struct finding){
		.kind = "data-race",
		.address = block->start,
		.block = block->start,
		.block_size = block->size,
		.known = true,
		.nr_parties = 3,
		.parties = { { "read by", use->when, ACCESS_READ },
			     { "freed by", *block->freed_at, ACCESS_FREE },
			     { "allocated by", *block->allocated_at,
			       ACCESS_UNKNOWN } },
	};
	sample->report = (struct report){ .program = &sample->program,
					  .result = &sample->result,
					  .finding = &sample->finding };
	timeline_build(&sample->timeline, &sample->report);
	return true;
}

/* A free's party can have a borrowed stack, but its event has the real one. */
static const struct call_stack *real_stack(const struct sample *sample,
					   const struct timeline_entry *entry)
{
	if (entry->party == &sample->finding.parties[1] &&
	    sample->timeline.subject)
		return &sample->timeline.subject->freed->when.stack;
	return &entry->when->stack;
}

static void assert_same_callers(const struct drawn_call *call,
				const struct calls *real, unsigned int depth)
{
	assert_int_equal(call->callers.depth, depth);
	for (unsigned int i = 0; i < depth; i++) {
		assert_string_equal(call->callers.frames[i].function,
				    real->frames[i].function);
		assert_int_equal(call->callers.frames[i].line,
				 real->frames[i].line);
	}
}

/* The calls drawn around a step are on its stack, in order, and gaps are marked. */
static void check_step(const struct sample *sample, struct reader *reader,
		       const struct row *row)
{
	const struct call_stack *stack = real_stack(sample, row->entry);
	unsigned int at = 0;
	struct calls real;

	calls_from_stack(stack, &real);
	for (unsigned int i = 0;
	     stack->depth < STACK_MAX_FRAMES && i < reader->depth; i++, at++) {
		struct drawn_call *call = &reader->open[i];

		while (at < real.depth &&
		       (strcmp(real.frames[at].function, call->function) != 0 ||
			(call->has_step && at < call->callers.depth))) {
			assert_true(!i || call->after_gap ||
				    real.frames[at].role == ROLE_PRIMITIVE);
			at++;
		}
		if (at == real.depth)
			fail_msg("\"%s\" at step %u is not inside %s()",
				 row->text.text, row->entry->when->step,
				 call->function);
		if (call->has_step)
			assert_same_callers(call, &real, at);
		call->has_step = true;
		call->callers = real;
		call->callers.depth = at;
	}
	if (row->kind != ROW_STATEMENT || stack->depth == STACK_MAX_FRAMES)
		return;
	assert_true(at);
	assert_ptr_equal(&real.frames[at - 1], calls_site(&real));
	assert_int_equal(row->site.line, real.frames[at - 1].line);
}

static void read_row(const struct sample *sample, struct reader *reader,
		     const struct row *row)
{
	const struct timeline_entry *entry = row->entry;
	const struct call_tree *tree = &sample->tree;

	if (row->kind == ROW_CONTEXT) {
		if (reader->unit != entry->when->at.unit)
			reader->depth = 0;
		reader->unit = entry->when->at.unit;
		return;
	}
	while (reader->depth &&
	       reader->open[reader->depth - 1].row->depth >= row->depth)
		reader->depth--;
	if (row->kind == ROW_CALL)
		reader->open[reader->depth++] = (struct drawn_call){
			.row = row,
			.function = row->site.function,
			.after_gap = !strncmp(row->text.text, CALLS_LEFT_OUT,
					      strlen(CALLS_LEFT_OUT)),
		};
	if (row->kind == ROW_CALL && row + 1 < tree->rows + tree->nr_rows &&
	    row[1].entry == entry)
		return;
	check_step(sample, reader, row);
	/* Each entry into the driver is a call of its own. */
	if (is_event(entry, TRACE_DRIVER_CALL))
		assert_int_equal(
			++reader->open[reader->depth - 1].nr_driver_calls, 1);
}

static void check_rows(const struct sample *sample)
{
	struct reader *readers = allocate(NR_ACTORS + 1, sizeof(*readers));
	const struct trace_event *last = NULL;
	const struct call_tree *tree = &sample->tree;

	for (const struct row *row = tree->rows;
	     row < tree->rows + tree->nr_rows; row++) {
		if (row > tree->rows)
			assert_true(row[-1].entry->when->step <=
				    row->entry->when->step);
		if (row->entry->event) {
			assert_true(!last || last <= row->entry->event);
			last = row->entry->event;
		}
		read_row(sample, &readers[row->entry->when->at.actor], row);
	}
	free(readers);
}

static bool is_under_kref_put(const struct call_stack *stack)
{
	struct calls calls;

	calls_from_stack(stack, &calls);
	return calls.depth > 2 &&
	       !strcmp(calls.frames[calls.depth - 3].function, "kref_put");
}

static void check_text(const struct sample *sample)
{
	const struct finding_party *freed = &sample->finding.parties[1];
	struct text_buffer buffer;
	unsigned int lines = 0;
	const char *put;
	char *text;

	diagram_print(text_buffer_open(&buffer), &sample->tree);
	text = text_buffer_close(&buffer);
	for (const char *line = text; *line; line = strchr(line, '\n') + 1) {
		assert_in_range(strcspn(line, "\n"), 1, 72);
		lines++;
	}
	nr_short += lines <= BRIEF_LINES;
	assert_non_null(strstr(text, "^^ [1] read"));
	assert_non_null(strstr(text, "^^ [2] freed"));
	assert_non_null(strstr(text, "^^ [3] allocated"));

	put = strstr(text, "^^ last put");
	if (sample->timeline.subject && is_under_kref_put(&freed->when.stack)) {
		assert_true(put && put < strstr(text, "^^ [2] freed"));
		nr_puts++;
	}
	if (sample->timeline.subject &&
	    !stack_equal(&freed->when.stack,
			 &sample->timeline.subject->freed->when.stack) &&
	    freed->when.at.actor == ACTOR_RCU &&
	    !stack_site(&sample->timeline.subject->freed->when.stack).file) {
		assert_non_null(strstr(text, "kfree_rcu("));
		nr_deferred++;
	}
	free(text);
}

static void diagrams_agree_with_their_traces(void **state)
{
	static struct sample sample;

	for (unsigned int seed = 0; seed < PROGRAMS; seed++) {
		if (!make_sample(&sample, seed))
			continue;
		nr_samples++;
		brief_tree(&sample.tree, &sample.timeline);
		check_rows(&sample);
		check_text(&sample);
		free(sample.tree.rows);

		call_tree_full(&sample.tree, &sample.timeline);
		check_rows(&sample);
		free(sample.tree.rows);
		timeline_release(&sample.timeline);
	}
	assert_true(nr_samples > PROGRAMS / 2 && nr_deferred && nr_puts);
	assert_true(nr_short > nr_samples / 2);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(diagrams_agree_with_their_traces),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
