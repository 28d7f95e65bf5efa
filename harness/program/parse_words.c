// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * These helpers read the words that statements are made of, and say what is
 * wrong with a bad one.
 */
#include <inttypes.h>

#include "program/parser.h"

struct shown_word shown(struct word word)
{
	struct shown_word result;

	word_copy(word, result.text, sizeof(result.text));
	return result;
}

bool parser_fail_unknown(struct parser *parser, const struct names *names,
			 struct word word)
{
	char advice[200];
	struct writer out = { .text = advice, .size = sizeof(advice) };

	if (!parser->error)
		return false;
	names_suggest(names, word, &out);
	writer_finish(&out);
	if (!word.length)
		return parser_fail(parser, "missing %s%s", names->what, advice);
	return parser_fail(parser, "unknown %s '%s'%s", names->what,
			   shown(word).text, advice);
}

bool parse_name(struct parser *parser, const struct names *names,
		struct word word, unsigned int *index)
{
	int found = names_find(names, word);

	*index = (unsigned int)found;
	return found >= 0 || parser_fail_unknown(parser, names, word);
}

bool parse_keyword(struct parser *parser, const char *keyword)
{
	struct word word = next_word(&parser->line);

	if (word_is(word, keyword))
		return true;
	if (!word.length)
		return parser_fail(parser, "the line ends where '%s' should be",
				   keyword);
	return parser_fail(parser, "expected '%s', not '%s'", keyword,
			   shown(word).text);
}

bool parse_equals(struct parser *parser, const char *key)
{
	if (take_char(&parser->line, '=') && !line_is_done(&parser->line))
		return true;
	return parser_fail(parser, "%s needs a value: write %s=VALUE", key,
			   key);
}

bool parse_end(struct parser *parser)
{
	if (line_is_done(&parser->line))
		return true;
	return parser_fail(parser, "unexpected '%s' at the end of the line",
			   shown(next_name(&parser->line)).text);
}

bool parse_number(struct parser *parser, const char *key, struct word word,
		  int64_t min, int64_t max, int64_t *number)
{
	if (word_to_number(word, number) && *number >= min && *number <= max)
		return true;
	return parser_fail(parser,
			   "%s must be a whole number from %" PRId64
			   " to %" PRId64 ", not '%s'",
			   key, min, max, shown(word).text);
}

bool parse_value(struct parser *parser, const struct arg_def *arg, int *value)
{
	struct word word = next_word(&parser->line);
	int64_t number;

	if (arg->kind == ARG_CHOICE) {
		struct names choices = listed_names(arg->name, arg->choices);

		*value = names_find(&choices, word);
		return *value >= 0 ||
		       parser_fail_unknown(parser, &choices, word);
	}
	if (!parse_number(parser, arg->name, word, arg->min, arg->max, &number))
		return false;
	*value = (int)number;
	return true;
}

bool parse_once(struct parser *parser, const char *key, unsigned int index,
		uint32_t *given)
{
	if (*given & UINT32_C(1) << index)
		return parser_fail(parser, "%s is given twice", key);
	*given |= UINT32_C(1) << index;
	return true;
}

struct word cut_unit(struct word *anchor)
{
	struct word name = *anchor;
	struct word unit = cut_digits(&name);

	if (!unit.length || !name.length || name.text[name.length - 1] != ':')
		return (struct word){ 0 };
	anchor->length = name.length - 1;
	return unit;
}
