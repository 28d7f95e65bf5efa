// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * Finds the program in a file, a mail or a page. It starts at its version line,
 * and ends at the end of the file, a Markdown fence or a line of dashes. In
 * between, its lines are those quoted as deeply as the version line. The rest
 * is prose, and is skipped, unless it looks like a piece of the program that
 * would then be lost.
 */
#include <string.h>

#include "program/parser.h"

enum region {
	REGION_TITLE,
	REGION_PROGRAM,
	REGION_SIGNATURE,
	REGION_AFTER_FENCE,
};

/* Returns the N of a line "cqfuzz N", or an empty word for any other line. */
static struct word version_of(struct line line)
{
	struct word version = { 0 }, rest = { 0 };

	if (take_word(&line, "cqfuzz")) {
		rest = next_word(&line);
		version = cut_digits(&rest);
	}
	return !rest.length && line_is_done(&line) ? version : (struct word){};
}

static bool check_version(struct parser *parser, struct word version)
{
	int64_t number = 0;

	word_to_number(version, &number);
	if (number > PROGRAM_VERSION)
		return parser_fail(
			parser,
			"this is format version %s, and this cqfuzz reads up to version %d: use a newer cqfuzz",
			shown(version).text, PROGRAM_VERSION);
	return number || parser_fail(parser, "there is no format version 0");
}

static bool fail_without_version(struct parser *parser, const char *text,
				 size_t size)
{
	struct line_reader reader = read_lines(text, size);
	const char *cause = "empty";

	while (next_line(&reader, &parser->line)) {
		struct line line = parser->line;
		struct word first = next_word(&line), second = next_word(&line);

		if (first.length)
			cause = "no version line";
		if (cut_digits(&second).length && line_is_done(&line) &&
		    is_typo_of(first, "cqfuzz"))
			return parser_fail(
				parser,
				"unknown format '%s'; did you mean 'cqfuzz %d'?",
				shown(rest_of_line(&parser->line)).text,
				PROGRAM_VERSION);
	}
	if (memchr(text, '\0', size))
		cause = "this is binary, or UTF-16 with no byte-order mark";
	return program_error_set(parser->error, 0,
				 "%s: a program starts with a line 'cqfuzz %d'",
				 cause, PROGRAM_VERSION);
}

/* Returns the region that follows @line, which is in the program. */
static enum region region_after(struct line line)
{
	struct word mark = next_word(&line);
	struct word start = { mark.text, mark.length < 3 ? mark.length : 3 };
	size_t dashes = 0;

	if (word_is(start, "```") || word_is(start, "~~~"))
		return REGION_AFTER_FENCE;
	/* A mail's signature follows "-- ", and a patch follows "---". */
	while (dashes < mark.length && mark.text[dashes] == '-')
		dashes++;
	return dashes >= 2 && dashes == mark.length ? REGION_SIGNATURE :
						      REGION_PROGRAM;
}

/* Says whether the rest of @line could be arguments, and is no sentence. */
static bool is_all_arguments(struct line line)
{
	while (!line_is_done(&line)) {
		struct word word = next_word(&line);

		/* A word with a slash is a link or a path. */
		if (memchr(word.text, '/', word.length))
			return false;
		if (take_char(&line, '='))
			next_word(&line);
		else if (!is_digit(word.text[word.length - 1]) &&
			 !word_is(word, "sticky") && !word_is(word, "in"))
			return false;
	}
	return true;
}

/* In the program, a line may also be the end of one that a mailer wrapped. */
static bool looks_like_statement(struct line line, enum region region)
{
	struct line whole = line;
	struct word first = next_word(&line);
	struct line rest = line;
	struct word second = next_word(&rest);

	if (word_is(second, "=") || word_is(first, "sticky") ||
	    word_is(first, "in"))
		return (word_is(second, "=") && find_op(next_word(&rest))) ||
		       (region == REGION_PROGRAM && is_all_arguments(whole));
	if (word_is(first, "task"))
		return second.length && line_is_done(&rest);
	if (word_is(first, "switch"))
		return word_is(second, "in") && next_name(&rest).length &&
		       take_word(&rest, "before");
	if (word_is(first, "fault"))
		return names_find(&fault_site_names, second) >= 0;
	if (word_is(first, "schedule"))
		return names_find(&strategy_names, second) >= 0;
	if (word_is(first, "device"))
		return take_char(&rest, '=');
	return find_op(first) && is_all_arguments(line);
}

static void note_comment(struct program_source *source, struct line line)
{
	struct program_header scratch;
	bool whole_line = line_is_done(&line);
	struct word text;

	if (!source || !take_comment(&line) ||
	    source->nr_comments == SOURCE_MAX_COMMENTS)
		return;
	memset(&scratch, 0, sizeof(scratch));
	if (whole_line && program_header_read(line, &scratch))
		return;
	text = rest_of_line(&line);
	source->comments[source->nr_comments++] =
		(struct source_comment){ line.number, text.text, text.length };
}

/* @start is the version line, and @region is where the current line lies. */
static bool parse_line(struct parser *parser, const struct line *start,
		       enum region *region)
{
	static const char *const where[] = {
		[REGION_TITLE] = "is above the version line",
		[REGION_PROGRAM] = "is not quoted like the version line",
		[REGION_SIGNATURE] = "is below the '--' that ends it",
	};
	struct line line = parser->line;

	if (line.number == start->number) {
		*region = REGION_PROGRAM;
		return check_version(parser, version_of(line));
	}
	if (version_of(line).length)
		return parser_fail(
			parser,
			"a second program starts here, after that of line %u: keep one in each file",
			start->number);
	if (*region == REGION_PROGRAM &&
	    line.quote_depth == start->quote_depth) {
		*region = region_after(line);
		if (*region != REGION_PROGRAM)
			return true;
		note_comment(parser->source, line);
		return line_is_done(&line) || parse_statement(parser);
	}
	if (*region == REGION_TITLE && line_is_done(&line))
		note_comment(parser->source, line);
	return *region == REGION_AFTER_FENCE ||
	       !looks_like_statement(line, *region) ||
	       parser_fail(
		       parser,
		       "this line looks like part of the program, but %s: put it right or delete it",
		       where[*region]);
}

bool parse_envelope(struct parser *parser, const char *text, size_t size)
{
	struct line_reader reader = read_lines(text, size);
	enum region region = REGION_PROGRAM;
	struct line start = { 0 }, line;

	while (!start.number && next_line(&reader, &line))
		if (version_of(line).length)
			start = line;
	if (start.number)
		region = REGION_TITLE;
	else if (!parser->lenient)
		return fail_without_version(parser, text, size);

	for (reader = read_lines(text, size);
	     next_line(&reader, &parser->line);)
		if (!parse_line(parser, &start, &region) &&
		    !parser_recovers(parser))
			return false;
	return true;
}
