// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "report/source.h"

#include <ctype.h>
#include <fnmatch.h>
#include <string.h>

#define STATEMENT_MAX_LINES 3

/* Appends @line with single spaces, and returns how many "(" it left open. */
static int append_code(struct phrase *statement, const char *line)
{
	size_t length = strlen(statement->text);
	bool gap = length && statement->text[length - 1] != '(';
	int open = 0;

	for (; *line && length + 2 < sizeof(statement->text); line++) {
		if (isspace((unsigned char)*line)) {
			gap = length && statement->text[length - 1] != '(';
			continue;
		}
		if (gap)
			statement->text[length++] = ' ';
		gap = false;
		statement->text[length++] = *line;
		open += (*line == '(') - (*line == ')');
	}
	statement->text[length] = '\0';
	return open;
}

struct phrase source_statement(const struct frame *frame)
{
	struct phrase statement = { "" };
	size_t length;
	int open = 0;

	for (unsigned int i = 0; i < STATEMENT_MAX_LINES; i++) {
		const char *line = source_line(frame->file, frame->line + i);

		if (!line)
			break;
		open += append_code(&statement, line);
		if (open <= 0)
			break;
	}

	length = strlen(statement.text);
	while (length && strchr(";{ ", statement.text[length - 1]))
		statement.text[--length] = '\0';
	return statement;
}

/* Says whether a statement, a label, a comment or a directive ends on @line. */
static bool ends_statement(const char *line)
{
	size_t length = line ? strlen(line) : 0;

	while (length && isspace((unsigned char)line[length - 1]))
		length--;
	return !length || *line == '#' || strchr(";{}:/", line[length - 1]);
}

bool source_is_one_statement(const struct frame *frame, unsigned int last)
{
	for (unsigned int line = frame->line; line < last; line++)
		if (ends_statement(source_line(frame->file, line)))
			return false;
	return true;
}

struct phrase source_whole_statement(const struct frame *frame)
{
	const struct phrase rest = source_statement(frame);
	struct frame above = *frame;
	struct phrase start;

	above.line--;
	start = source_statement(&above);
	return fnmatch("*=", start.text, 0) ?
		       rest :
		       phrase("%s %s", start.text, rest.text);
}

static unsigned int indentation(const char *line)
{
	unsigned int column = 0;

	for (; *line == ' ' || *line == '\t'; line++)
		column += *line == '\t' ? 8 - column % 8 : 1;
	return column;
}

static bool starts_loop(const char *code)
{
	return !fnmatch(
		"@(?(} )@(for|while)?( )\\(*|do?( *)|*for_each*|*wait_event*)",
		code, FNM_EXTMATCH);
}

/* Says whether a goto from the line @from on leads to @label, in the same function. */
static bool is_jumped_to(const char *file, const char *label, unsigned int from)
{
	const struct phrase jump = phrase("goto %.*s;",
					  (int)strcspn(label, ":"), label);
	const char *line;

	for (; (line = source_line(file, from)) && *line != '}'; from++)
		if (strstr(line, jump.text))
			return true;
	return false;
}

bool source_may_loop(const struct frame *frame, unsigned int from)
{
	unsigned int outside = ~0U;

	if (!source_line(frame->file, from))
		return true;
	for (unsigned int number = from; number; number--) {
		const char *line = source_line(frame->file, number);
		const char *code = line + strspn(line, " \t");

		if (!fnmatch("+([a-zA-Z0-9_]):*", code, FNM_EXTMATCH)) {
			if (number <= frame->line &&
			    is_jumped_to(frame->file, code, from))
				return true;
		} else if (*code && *code != '#' && *code != '{' &&
			   indentation(line) < outside) {
			outside = indentation(line);
			if (!outside)
				break;
			if (starts_loop(code) &&
			    (number <= frame->line || *code == '}'))
				return true;
		}
	}
	return false;
}
