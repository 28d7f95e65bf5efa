// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "command/front/statement.h"

#include <fnmatch.h>

#define SPACE " \t\n"

/* Returns the end of the comment or the quotes that begin at @at, or else NULL. */
static char *end_of_skipped(char *at)
{
	char *end = at + 1;

	if (!strncmp(at, "//", 2))
		return at + strcspn(at, "\n");
	if (!strncmp(at, "/*", 2))
		return strstr(at + 2, "*/") ? strstr(at + 2, "*/") + 2 :
					      at + strlen(at);
	if (*at != '"' && *at != '\'')
		return NULL;
	while (*end && *end != *at && *end != '\n')
		end += *end == '\\' && end[1] ? 2 : 1;
	return end + (*end == *at);
}

static void blank(char *from, const char *to)
{
	for (; from < to; from++)
		if (*from != '\n')
			*from = ' ';
}

char *code_without_comments(const char *text)
{
	char *code = format("%s", text);

	for (char *at = code; *at; at++)
		blank(at, end_of_skipped(at) ?: at);
	return code;
}

static void blank_directives(char *code)
{
	for (char *at = code; *at; at += strcspn(at, "\n"), at += !!*at) {
		char *end = at;

		if (at[strspn(at, " \t")] != '#')
			continue;
		while (*end && (*end != '\n' || end[-1] == '\\'))
			end++;
		blank(at, end);
	}
}

/* Returns the bracket that closes the one at @at. */
static const char *closing(const char *at)
{
	for (int depth = 0; at[1]; at++) {
		depth += !!strchr("([{", *at) - !!strchr(")]}", *at);
		if (!depth)
			break;
	}
	return at;
}

static bool opens_initialiser(const char *code, const char *at)
{
	while (at > code && strchr(SPACE, at[-1]))
		at--;
	return at > code && at[-1] == '=';
}

/* Returns where the innermost statement that reaches as far as @place begins. */
static const char *statement_start(const char *code, const char *place)
{
	const char *start = code;

	for (const char *at = code; at < place; at++) {
		if (*at == '(' || (*at == '{' && opens_initialiser(code, at)))
			at = closing(at);
		else if (strchr(";{}", *at))
			start = at + 1;
	}
	return start + strspn(start, SPACE);
}

static bool is_word(const char *at, const char *pattern)
{
	return !fnmatch(pattern,
			format("%.*s", (int)strspn(at, WORD_CHARACTERS), at),
			FNM_EXTMATCH);
}

static const char *after_word(const char *at)
{
	at += strspn(at, WORD_CHARACTERS);
	return at + strspn(at, SPACE);
}

static const char *statement_end(const char *at)
{
	for (; *at && *at != ';'; at++)
		if (strchr("({", *at))
			at = closing(at);
	return at + !!*at;
}

static char *splice(const char *text, ptrdiff_t at, const char *addition)
{
	return format("%.*s%s%s", (int)at, text, addition, text + at);
}

static char *insert_before(const char *text, ptrdiff_t at, const char *call)
{
	const char *line = text + at;

	while (line > text && line[-1] != '\n')
		line--;
	return splice(text, at,
		      format("%s;\n%.*s", call, (int)strspn(line, " \t"),
			     line));
}

char *statement_insert(const char *text, unsigned int line, const char *call)
{
	char *code = code_without_comments(text);
	const char *place = code, *outermost, *at;

	blank_directives(code);
	while (--line && strchr(place, '\n'))
		place = strchr(place, '\n') + 1;
	place += strspn(place, " \t}");
	at = outermost = statement_start(code, place);
	/* This passes the labels and the heads of the statements around the line. */
	for (;;) {
		const char *next = after_word(at);

		if (is_word(at, "case") || (next > at && *next == ':')) {
			at = strchr(at, ':') + 1;
			outermost = at + strspn(at, SPACE);
		} else if (is_word(at, "@(else|do)")) {
			at = next;
		} else if (
			*next != '(' ||
			!is_word(
				at,
				"@(if|while|switch|for|*for_each*|scoped_guard)")) {
			break;
		} else if (closing(next) < place) {
			at = closing(next) + 1;
		} else if (is_word(at, "@(if|while|switch)")) {
			return splice(text, next + 1 - code,
				      format("%s, ", call));
		} else {
			return insert_before(
				text,
				(is_word(outermost, "else") ? at : outermost) -
					code,
				call);
		}
		at += strspn(at, SPACE);
	}
	if (*at == '{')
		return splice(text, at + 1 - code, format(" %s;", call));
	if (at == outermost)
		return insert_before(text, at - code, call);
	return splice(splice(text, statement_end(at) - code, " }"), at - code,
		      format("{ %s; ", call));
}
