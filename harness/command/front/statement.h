/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Just enough of C's syntax to put a call in front of a line. */
#ifndef CQFUZZ_COMMAND_FRONT_STATEMENT_H
#define CQFUZZ_COMMAND_FRONT_STATEMENT_H

#include "base/text.h"

#define WORD_CHARACTERS \
	"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_"

/* Returns a copy with spaces in place of comments and of what is in quotes. */
char *code_without_comments(const char *text);

/*
 * Returns a copy of @text in which @call, an expression, is evaluated just before
 * the statement or condition that has line number @line. The lines before that
 * statement keep their numbers.
 */
char *statement_insert(const char *text, unsigned int line, const char *call);

#endif
