// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "report/wrap.h"

#include <stdarg.h>
#include <string.h>

static bool can_break_before(const char *text, size_t at, const char *after)
{
	return text[at] == ' ' ||
	       (strchr(after, text[at - 1]) && !strchr(")", text[at]));
}

static bool is_continuation_byte(char byte)
{
	return (byte & 0xc0) == 0x80;
}

/* How many bytes of @text go on a line with @room columns. */
static size_t line_length(const char *text, size_t room)
{
	static const char *const break_after[] = { " ", "(:/" };
	size_t length = strlen(text);
	size_t at;

	if (length <= room)
		return length;
	for (size_t i = 0; i < COUNT_OF(break_after); i++)
		for (at = room; at > 0; at--)
			if (can_break_before(text, at, break_after[i]) &&
			    text[at - 1] != ' ' &&
			    !(at > 1 && !strncmp(text + at - 2, "//", 2)))
				return at;

	for (at = room + 1; at < length && at < REPORT_WIDTH; at++)
		if (can_break_before(text, at, "(:/"))
			break;
	while (at > 1 && is_continuation_byte(text[at]))
		at--;
	return at < REPORT_WIDTH ? at : REPORT_WIDTH;
}

void wrap_text(FILE *out, struct margins margins, const char *text)
{
	unsigned int left = margins.first;

	while (*text) {
		size_t room = margins.right > left ? margins.right - left : 1;
		size_t length = line_length(text, room);

		if (left + length > REPORT_WIDTH)
			left = REPORT_WIDTH - length;
		fprintf(out, "%*s%.*s\n", left, "", (int)length, text);
		text += length + strspn(text + length, " ");
		left = margins.rest;
	}
}

void wrap_printf(FILE *out, unsigned int indent, unsigned int hang,
		 const char *fmt, ...)
{
	char text[2048];
	va_list args;

	va_start(args, fmt);
	vsnprintf(text, sizeof(text), fmt, args);
	va_end(args);
	wrap_text(out, (struct margins){ indent, indent + hang, REPORT_WIDTH },
		  text);
}
