/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Strings and lists of strings. A function that allocates never returns NULL: it
 * ends the process if memory runs out. The caller owns the result, though the
 * short-lived front end frees few of them.
 */
#ifndef CQFUZZ_BASE_TEXT_H
#define CQFUZZ_BASE_TEXT_H

#include <stdio.h>
#include <string.h>

#include "base/message.h"

char *format(const char *fmt, ...) PRINTF_LIKE(1, 2);
/* The memory is zeroed. */
void *allocate(size_t count, size_t size);
void *reallocate(void *array, size_t count, size_t size);

/* Once it has an item, @items ends with NULL, so it can serve as an argv. */
struct strings {
	const char **items;
	unsigned int count;
};

/* A list keeps the pointers that it is given, and copies no text. */
void strings_add(struct strings *list, const char *item);
void strings_add_all(struct strings *list, const char *const *items);
bool strings_have(const struct strings *list, const char *item);
char *strings_join(const struct strings *list, const char *separator);
#define STRINGS(...) ((const char *const[]){ __VA_ARGS__, NULL })

/* Quotes @text, if need be, so that a shell reads it as one word. */
char *shell_quote(const char *text);

#endif
