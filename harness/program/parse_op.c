// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * This file reads operations, and then links each object's name to the
 * operation that makes it.
 */
#include "program/edit.h"
#include "program/parser.h"
#include "program/print.h"

/* "cq3" is the prefix "cq" and the label 3. */
static bool split_object(struct word name, struct word *prefix,
			 unsigned int *label)
{
	int64_t number;

	*prefix = name;
	if (!word_to_number(cut_digits(prefix), &number) ||
	    number > PROGRAM_MAX_COUNT)
		return false;
	*label = (unsigned int)number;
	return true;
}

static int find_maker(const struct program *program, struct word name)
{
	struct word prefix;
	unsigned int label;

	if (!split_object(name, &prefix, &label))
		return ARG_ABSENT;
	for (unsigned int i = 0; i < program->nr_ops; i++) {
		const struct op *op = &program->ops[i];

		if (op->label == label && op->def->makes &&
		    word_is(prefix, op->def->makes->prefix))
			return (int)i;
	}
	return ARG_ABSENT;
}

static bool parse_result(struct parser *parser, struct word name, struct op *op)
{
	const struct object_type *type = op->def->makes;
	struct word prefix;
	int earlier;

	if (!type && !name.length)
		return true;
	if (!type)
		return parser_fail(parser, "%s makes no object: remove '%s ='",
				   op->def->name, shown(name).text);
	if (!split_object(name, &prefix, &op->label) ||
	    !word_is(prefix, type->prefix))
		return parser_fail(
			parser,
			"name what %s makes with '%s' and a number, as in '%s0 = %s'",
			op->def->name, type->prefix, type->prefix,
			op->def->name);
	earlier = find_maker(parser->program, name);
	if (earlier != ARG_ABSENT)
		return parser_fail(parser, "%s is already made on line %u",
				   shown(name).text, parser->ops[earlier].line);
	return true;
}

static bool parse_argument(struct parser *parser, struct op *op,
			   struct word *objects, uint32_t *given)
{
	const struct arg_def *args = op->def->args;
	struct names names = argument_names(op->def);
	struct word word = next_word(&parser->line);
	struct line rest = parser->line;
	unsigned int i;

	if (!(*given & 1) && args[0].kind == ARG_OBJECT &&
	    is_digit(word.text[word.length - 1]) && !take_char(&rest, '=')) {
		*given |= 1;
		objects[0] = word;
		return true;
	}
	if (args[0].kind == ARG_NONE)
		return parser_fail(parser,
				   "%s takes no arguments, but has '%s'",
				   op->def->name, shown(word).text);
	if (!parse_name(parser, &names, word, &i) ||
	    !parse_equals(parser, args[i].name) ||
	    !parse_once(parser, args[i].name, i, given))
		return false;
	if (args[i].kind != ARG_OBJECT)
		return parse_value(parser, &args[i], &op->args[i]);
	objects[i] = next_word(&parser->line);
	return true;
}

static bool parse_arguments(struct parser *parser, struct op *op,
			    struct word *objects)
{
	uint32_t given = 0;

	for_each_arg(i, op->def) {
		op->args[i] = arg_default(&op->def->args[i]);
		objects[i].length = 0;
	}
	while (!line_is_done(&parser->line))
		if (!parse_argument(parser, op, objects, &given))
			return false;
	for_each_object_arg(i, op->def) {
		const struct arg_def *arg = &op->def->args[i];

		if (!arg->optional && !objects[i].length)
			return parser_fail(parser,
					   "%s needs an object, as in '%s=%s0'",
					   op->def->name, arg->name,
					   arg->type->prefix);
	}
	return true;
}

bool parse_op(struct parser *parser, struct word first)
{
	struct program *program = parser->program;
	struct word name = first, result = { first.text, 0 };
	struct op op = { 0 };

	if (take_char(&parser->line, '=')) {
		result = first;
		name = next_word(&parser->line);
	}
	op.def = find_op(name);
	if (!op.def)
		return parser_fail_unknown(parser, &op_names, name);
	if (!program->nr_tasks)
		return parser_fail(parser,
				   "%s is in no task: put 'task a' above it",
				   op.def->name);
	if (program->nr_ops == PROGRAM_MAX_OPS)
		return parser_fail(parser,
				   "too many operations: the limit is %d",
				   PROGRAM_MAX_OPS);
	if (!parse_result(parser, result, &op) ||
	    !parse_arguments(parser, &op, parser->ops[program->nr_ops].objects))
		return false;
	parser->ops[program->nr_ops].line = parser->line.number;
	program->ops[program->nr_ops++] = op;
	program->tasks[program->nr_tasks - 1].nr_ops++;
	return true;
}

struct fitting_objects {
	const struct program *program;
	const struct object_type *type;
};

static const char *fitting_object_at(const void *table, unsigned int index)
{
	static char name[PROGRAM_MAX_NAME];
	struct writer out = { .text = name, .size = sizeof(name) };
	const struct fitting_objects *objects = table;
	const struct program *program = objects->program;

	if (index >= program->nr_ops)
		return NULL;
	if (!object_type_fits(program->ops[index].def->makes, objects->type))
		return "";
	program_write_object(&out, &program->ops[index]);
	writer_finish(&out);
	return name;
}

static bool resolve_object(struct parser *parser, unsigned int index,
			   unsigned int i)
{
	struct program *program = parser->program;
	struct op *op = &program->ops[index];
	const struct arg_def *arg = &op->def->args[i];
	struct word name = parser->ops[index].objects[i];
	int maker = find_maker(parser->program, name);

	if (maker == ARG_ABSENT) {
		struct fitting_objects objects = { program, arg->type };
		struct names names = { "object", fitting_object_at, &objects };

		return parser_fail_unknown(parser, &names, name);
	}
	if (maker == (int)index)
		return parser_fail(parser, "%s cannot be made from itself",
				   shown(name).text);
	if (!object_type_fits(program->ops[maker].def->makes, arg->type))
		return parser_fail(parser,
				   "%s of %s takes a name like %s0, not %s",
				   arg->name, op->def->name, arg->type->prefix,
				   shown(name).text);
	op->args[i] = maker;
	return true;
}

static bool resolve_op(struct parser *parser, unsigned int index)
{
	parser->line.number = parser->ops[index].line;
	for_each_object_arg(i, parser->program->ops[index].def)
		if (parser->ops[index].objects[i].length &&
		    !resolve_object(parser, index, i))
			return false;
	return true;
}

bool resolve_objects(struct parser *parser)
{
	struct program *program = parser->program;
	unsigned int count = program->nr_ops;
	bool dropped = false;
	struct edit edit;

	edit_begin(&edit, program);
	for (unsigned int i = 0; i < count; i++) {
		if (resolve_op(parser, i))
			continue;
		if (!parser->lenient)
			return false;
		edit_drop(&edit, i);
		dropped = true;
	}
	if (!dropped)
		return true;
	edit_commit(&edit);
	parser->nr_dropped += count - program->nr_ops;
	for (unsigned int i = 0; i < count; i++)
		if (edit.new_index[i] != ARG_ABSENT)
			parser->ops[edit.new_index[i]].line =
				parser->ops[i].line;
	return true;
}
