// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "command/front/same_code.h"

#include <ctype.h>
#include <string.h>

static void join_continued_lines(char *text)
{
	char *out = text;

	for (const char *c = text; *c; c++) {
		if (!strncmp(c, "\\\n", 2))
			c++;
		else
			*out++ = *c;
	}
	*out = '\0';
}

/* Returns the length of the comment or the blank at @text, or 0. */
static size_t gap_length(const char *text)
{
	if (!strncmp(text, "//", 2))
		return strcspn(text, "\n");
	if (!strncmp(text, "/*", 2) && strstr(text + 2, "*/"))
		return strstr(text + 2, "*/") + 2 - text;
	return !!isspace((unsigned char)*text);
}

/* Returns the length of the literal at @text, or 1 if none starts there. */
static size_t literal_length(const char *text)
{
	size_t length = 1;

	if (*text != '"' && *text != '\'')
		return 1;
	while (text[length] && text[length] != *text && text[length] != '\n')
		length += text[length] == '\\' && text[length + 1] ? 2 : 1;
	return length + (text[length] == *text);
}

/* A gap becomes one blank, or a newline if it ends or precedes a directive. */
static const char *squeeze(char *text)
{
	bool in_directive = false;
	char *out = text;

	join_continued_lines(text);
	for (const char *c = text; *c;) {
		const char *start = c;
		bool ends_line = false;
		size_t length;

		for (; (length = gap_length(c)); c += length)
			ends_line |= *c == '\n';
		if (!*c)
			break;
		if (c > start && out > text)
			*out++ = ends_line && (in_directive || *c == '#') ?
					 '\n' :
					 ' ';
		in_directive = *c == '#' || (in_directive && !ends_line);
		for (length = literal_length(c); length; length--)
			*out++ = *c++;
	}
	*out = '\0';
	return text;
}

bool is_same_code(char *before, char *after)
{
	return before && after && !strcmp(squeeze(before), squeeze(after));
}
