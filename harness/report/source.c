// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "report/source.h"

#include <ctype.h>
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
