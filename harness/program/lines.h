/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * This module splits text into lines and words, without copying it. Line
 * endings, mail quoting, the many kinds of blank and letter case are dealt with
 * here and nowhere else, so a pasted program reads like a clean one.
 */
#ifndef CQFUZZ_PROGRAM_LINES_H
#define CQFUZZ_PROGRAM_LINES_H

#include "base/types.h"

/* A word points into the text and has no NUL. A line ends with an empty one. */
struct word {
	const char *text;
	size_t length;
};

/* This is the unread part of a line, which never starts with a blank. */
struct line {
	const char *next;
	const char *end;
	unsigned int number;
	/* A mail quotes the line with this many ">" marks. */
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

/* Says whether nothing is left but perhaps a comment. */
static inline bool line_is_done(const struct line *line)
{
	return line->next == line->end || *line->next == '#';
}

/* Takes all up to a blank or "=". A stray "=" is a word of its own. */
struct word next_word(struct line *line);
/* Takes all up to a blank, since a task's name may hold "=". */
struct word next_name(struct line *line);
/* Takes all that is left, comments included, without trailing blanks. */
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

/* Compares as strcasecmp() does. */
int word_compare(struct word word, const char *name);

static inline bool word_is(struct word word, const char *name)
{
	return word.length && fold_case(*word.text) == fold_case(*name) &&
	       !word_compare(word, name);
}

/* Reads a decimal or 0x hexadecimal number. One that overflows is clamped. */
bool word_to_number(struct word word, int64_t *number);
/* Cuts the digits off the end of @word, and returns them. */
struct word cut_digits(struct word *word);
/* Copies what fits of @word, with "?" for each unprintable byte, in place too. */
void word_copy(struct word word, char *to, size_t size);

#endif
