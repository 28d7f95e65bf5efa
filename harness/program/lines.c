// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "program/lines.h"

#include "base/utf8.h"
#include <stdlib.h>
#include <string.h>

#define LATIN1_NO_BREAK_SPACE 0xa0

/* @length gets the size of the character at @text, blank or not. */
static inline bool is_blank(const char *text, const char *end, size_t *length)
{
	unsigned char c = (unsigned char)*text;
	uint32_t code;

	*length = 1;
	if (c < 0x80)
		return c == ' ' || c == '\t' || c == '\f' || c == '\v';
	/* Unicode's spaces count, and so does what shows as nothing. */
	code = utf8_decode(text, end, length);
	return c == LATIN1_NO_BREAK_SPACE || code == 0xa0 ||
	       (code >= 0x2000 && code <= 0x200b) || code == 0x202f ||
	       code == 0x205f || code == 0x2060 || code == 0x3000 ||
	       code == 0xfeff;
}

static inline void skip_blanks(struct line *line)
{
	const char *at = line->next;
	size_t length;

	while (at < line->end && is_blank(at, line->end, &length))
		at += length;
	line->next = at;
}

bool next_line(struct line_reader *reader, struct line *line)
{
	const char *at = reader->next, *end = reader->end;

	if (at == end)
		return false;
	line->next = at;
	while (at < end && *at != '\n' && *at != '\r')
		at++;
	line->end = at;
	if (at < end && *at == '\r')
		at++;
	if (at < end && *at == '\n')
		at++;
	reader->next = at;

	line->number = ++reader->lines_read;
	line->quote_depth = 0;
	skip_blanks(line);
	while (take_char(line, '>'))
		line->quote_depth++;
	return true;
}

static inline struct word next_token(struct line *line, char delimiter)
{
	struct word word = { .text = line->next };
	const char *at = line->next;
	size_t length;

	if (line_is_done(line))
		return word;
	while (at < line->end && *at != delimiter &&
	       !is_blank(at, line->end, &length))
		at += length;
	if (at == word.text)
		at++;
	word.length = (size_t)(at - word.text);
	line->next = at;
	skip_blanks(line);
	return word;
}

struct word next_word(struct line *line)
{
	return next_token(line, '=');
}

struct word next_name(struct line *line)
{
	return next_token(line, ' ');
}

struct word rest_of_line(struct line *line)
{
	struct word word = { .text = line->next };
	size_t length;

	for (; line->next < line->end; line->next += length)
		if (!is_blank(line->next, line->end, &length))
			word.length = (size_t)(line->next - word.text) + length;
	return word;
}

bool take_char(struct line *line, char c)
{
	if (line->next == line->end || *line->next != c)
		return false;
	line->next++;
	skip_blanks(line);
	return true;
}

bool take_word(struct line *line, const char *name)
{
	struct line rest = *line;

	if (!word_is(next_word(&rest), name))
		return false;
	*line = rest;
	return true;
}

bool take_comment(struct line *line)
{
	while (!line_is_done(line))
		next_name(line);
	return take_char(line, '#');
}

int word_compare(struct word word, const char *name)
{
	for (size_t i = 0; i < word.length; i++) {
		int difference = (unsigned char)fold_case(word.text[i]) -
				 (unsigned char)fold_case(name[i]);

		if (!name[i])
			return 1;
		if (difference)
			return difference;
	}
	return name[word.length] ? -1 : 0;
}

bool word_to_number(struct word word, int64_t *number)
{
	char text[64], *end;

	word_copy(word, text, sizeof(text));
	/* A leading zero does not mean octal here. */
	*number = strtoll(text, &end, strpbrk(text, "xX") ? 16 : 10);
	return is_digit(text[text[0] == '-']) && !*end;
}

struct word cut_digits(struct word *word)
{
	size_t whole = word->length;

	while (word->length && is_digit(word->text[word->length - 1]))
		word->length--;
	return (struct word){ word->text + word->length, whole - word->length };
}

/* Returns the size of the character at @text, or 0 for a control or bad one. */
static size_t printable_length(const char *text, const char *end)
{
	unsigned char c = (unsigned char)*text;
	uint32_t code;
	size_t length;

	if (c < 0x80)
		return c >= ' ' && c != 0x7f;
	code = utf8_decode(text, end, &length);
	return code >= 0xa0 && code <= UTF8_LAST_CHARACTER ? length : 0;
}

void word_copy(struct word word, char *to, size_t size)
{
	size_t at = 0;

	while (at < word.length && at + 1 < size) {
		size_t length = printable_length(word.text + at,
						 word.text + word.length);

		if (at + length >= size)
			break;
		if (!length)
			to[at++] = '?';
		for (; length; length--, at++)
			to[at] = word.text[at];
	}
	to[at] = '\0';
}
