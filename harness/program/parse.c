// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * This file reads each statement, and leaves faults and switches until every
 * task is known.
 */
#include <string.h>

#include "program/parser.h"

static bool parse_target(struct parser *parser)
{
	unsigned int index;

	if (parser->program->target)
		return parser_fail(parser, "target is given twice");
	if (!parse_name(parser, &target_names, next_word(&parser->line),
			&index) ||
	    !parse_end(parser))
		return false;
	parser->program->target = vocabulary()->targets[index];
	return true;
}

static bool parse_device(struct parser *parser)
{
	uint32_t given = parser->device_options_given;
	int device[PROGRAM_MAX_DEVICE_OPTIONS];

	memcpy(device, parser->program->device, sizeof(device));
	while (!line_is_done(&parser->line)) {
		const struct arg_def *arg;
		unsigned int i;

		if (!parse_name(parser, &device_option_names,
				next_word(&parser->line), &i))
			return false;
		arg = &vocabulary()->device_options[i]->arg;
		if (!parse_once(parser, arg->name, i, &given) ||
		    !parse_equals(parser, arg->name) ||
		    !parse_value(parser, arg, &device[i]))
			return false;
	}
	memcpy(parser->program->device, device, sizeof(device));
	parser->device_options_given = given;
	return true;
}

static bool check_task_name(struct parser *parser, struct word name)
{
	struct names actors = actor_names(parser->program);
	struct word stem = name;
	int namesake = names_find(&actors, name);

	if (!name.length)
		return parser_fail(parser,
				   "a task needs a name, as in 'task a'");
	if (name.length >= PROGRAM_MAX_NAME)
		return parser_fail(parser, "a task's name has at most %d bytes",
				   PROGRAM_MAX_NAME - 1);
	/* shown() changes a name of this length only if it is not printable. */
	if (!word_is(name, shown(name).text))
		return parser_fail(
			parser,
			"the name '%s' has a control character, or is not UTF-8",
			shown(name).text);
	if (cut_unit(&stem).length)
		return parser_fail(
			parser,
			"a task's name cannot end in ':' and a number, as '%s' does",
			shown(name).text);
	/* Stored programs may call a task "thread0", which hides that thread. */
	if (namesake >= 0 && namesake < ACTOR_THREAD)
		return parser_fail(
			parser, "another task or actor is already called '%s'",
			shown(name).text);
	return true;
}

static bool parse_task(struct parser *parser)
{
	struct program *program = parser->program;
	struct word name = next_name(&parser->line);
	struct task *task;

	if (program->nr_tasks == SIM_MAX_TASKS)
		return parser_fail(parser, "too many tasks: the limit is %d",
				   SIM_MAX_TASKS);
	if (!check_task_name(parser, name) || !parse_end(parser))
		return false;
	task = &program->tasks[program->nr_tasks++];
	*task = (struct task){ .first_op = program->nr_ops };
	word_copy(name, task->name, sizeof(task->name));
	return true;
}

static bool defer_fault(struct parser *parser)
{
	if (parser->nr_fault_lines == PROGRAM_MAX_FAULTS)
		return parser_fail(parser, "too many faults: the limit is %d",
				   PROGRAM_MAX_FAULTS);
	parser->fault_lines[parser->nr_fault_lines++] = parser->line;
	return true;
}

static bool defer_switch(struct parser *parser)
{
	if (parser->nr_switch_lines == SIM_MAX_SWITCHES)
		return parser_fail(parser, "too many switches: the limit is %d",
				   SIM_MAX_SWITCHES);
	parser->switch_lines[parser->nr_switch_lines++] = parser->line;
	return true;
}

static const struct statement {
	const char *keyword;
	bool (*parse)(struct parser *parser);
} statements[] = {
	{ "target", parse_target },	{ "device", parse_device },
	{ "task", parse_task },		{ "fault", defer_fault },
	{ "schedule", parse_schedule }, { "switch", defer_switch },
};

static const char *first_word_at(const void *table, unsigned int index)
{
	if (index < COUNT_OF(statements))
		return statements[index].keyword;
	return op_names.at(NULL, index - (unsigned int)COUNT_OF(statements));
}

/* Goes over a line that parse_op() refused, for a likelier cause. */
static bool fail_statement(struct parser *parser, struct word first,
			   struct line rest)
{
	static const struct names first_words = { "keyword or operation",
						  first_word_at, NULL };
	struct word second = next_word(&rest);

	if (word_is(second, "=") || find_op(first))
		return false;
	if (find_op(second) && is_digit(first.text[first.length - 1]))
		return parser_fail(parser, "expected '=' after '%s'",
				   shown(first).text);
	return parser_fail_unknown(parser, &first_words, first);
}

bool parse_statement(struct parser *parser)
{
	struct word first = next_word(&parser->line);
	struct line rest = parser->line;

	for (size_t i = 0; i < COUNT_OF(statements); i++)
		if (word_is(first, statements[i].keyword))
			return statements[i].parse(parser);
	return parse_op(parser, first) || fail_statement(parser, first, rest);
}

static bool parse_deferred(struct parser *parser, const struct line *lines,
			   unsigned int count, bool (*parse)(struct parser *))
{
	for (unsigned int i = 0; i < count; i++) {
		parser->line = lines[i];
		if (!parse(parser) && !parser_recovers(parser))
			return false;
	}
	return true;
}

/* The caller has set @parser's error and lenient members, and no others. */
static bool parse_text(struct parser *parser, const char *text, size_t size,
		       struct program *program, struct program_source *source)
{
	parser->program = program;
	parser->source = source;
	parser->nr_dropped = parser->device_options_given = 0;
	parser->nr_fault_lines = parser->nr_switch_lines = 0;
	program_init(program);
	if (source) {
		program_header_parse(text, size, &source->header);
		source->nr_comments = 0;
	}
	if (!parse_envelope(parser, text, size) || !resolve_objects(parser))
		return false;
	for (unsigned int i = 0; source && i < program->nr_ops; i++)
		source->op_lines[i] = parser->ops[i].line;
	return parse_deferred(parser, parser->fault_lines,
			      parser->nr_fault_lines, parse_fault) &&
	       parse_deferred(parser, parser->switch_lines,
			      parser->nr_switch_lines, parse_switch);
}

bool program_parse(const char *text, size_t size, struct program *program,
		   struct program_source *source, struct program_error *error)
{
	struct parser parser;

	if (size > PROGRAM_MAX_BYTES)
		return program_error_set(error, 0, PROGRAM_TOO_LARGE);
	parser.error = error;
	parser.lenient = false;
	return parse_text(&parser, text, size, program, source);
}

unsigned int program_parse_lenient(const char *text, size_t size,
				   struct program *program,
				   struct program_source *source)
{
	struct parser parser;

	parser.error = NULL;
	parser.lenient = true;
	parse_text(&parser, text,
		   size < PROGRAM_MAX_BYTES ? size : PROGRAM_MAX_BYTES, program,
		   source);
	return parser.nr_dropped;
}
