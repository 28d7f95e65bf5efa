/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Splits text into lines and words. Line endings, mail quoting, the many kinds
 * of blank and letter case are dealt with here and nowhere else.
 */
#ifndef CQFUZZ_PROGRAM_LINES_H
#define CQFUZZ_PROGRAM_LINES_H

#include "base/types.h"

/* Points into the text, and has no NUL. An empty word is the end of a line. */
struct word {
	const char *text;
	size_t length;
};

/* The unread part of a line, which never starts with a blank. */
struct line {
	const char *next;
	const char *end;
	unsigned int number;
	/* How many ">" marks stood before it. */
	unsigned int quote_depth;
};

struct line_reader {
	const char *next;
	const char *end;
	unsigned int lines_read;
};

static inline struct line_reader read_lines(const char *text, size_t size)
{
	return (struct line_reader){ .next = text, .end = text + size };
}

bool next_line(struct line_reader *reader, struct line *line);

/* Nothing is left but perhaps a comment. */
static inline bool line_is_done(const struct line *line)
{
	return line->next == line->end || *line->next == '#';
}

/* Up to a blank or "=". A stray "=" is a word of its own. */
struct word next_word(struct line *line);
/* Up to a blank. */
struct word next_name(struct line *line);
/* All that is left, comment marks included, without trailing blanks. */
struct word rest_of_line(struct line *line);
/* These consume what they look for only if it comes next. */
bool take_char(struct line *line, char c);
bool take_word(struct line *line, const char *name);
/* Skips to what follows the "#" of the line's comment, if it has one. */
bool take_comment(struct line *line);

static inline char fold_case(char c)
{
	return c >= 'A' && c <= 'Z' ? (char)(c - 'A' + 'a') : c;
}

static inline bool is_digit(char c)
{
	return c >= '0' && c <= '9';
}

/* Like strcasecmp(). */
int word_compare(struct word word, const char *name);

static inline bool word_is(struct word word, const char *name)
{
	return word.length && fold_case(*word.text) == fold_case(*name) &&
	       !word_compare(word, name);
}

/* Decimal or 0x hexadecimal. Beyond 2^40, the result is only "too large". */
bool word_to_number(struct word word, int64_t *number);
/* Cuts the digits off the end of @word, and returns them. */
struct word cut_digits(struct word *word);
/* Copies what fits of @word, with "?" for each byte that is not printable. */
void word_copy(struct word word, char *to, size_t size);

#endif
