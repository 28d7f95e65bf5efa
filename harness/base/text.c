// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "base/text.h"

#include <ctype.h>
#include <stdarg.h>

static void *checked(void *block)
{
	if (!block)
		die(EXIT_USAGE, "out of memory");
	return block;
}

char *format(const char *fmt, ...)
{
	va_list args;
	char *text;
	int length;

	va_start(args, fmt);
	length = vasprintf(&text, fmt, args);
	va_end(args);
	return checked(length < 0 ? NULL : text);
}

void *allocate(size_t count, size_t size)
{
	return checked(calloc(count ?: 1, size));
}

void *reallocate(void *array, size_t count, size_t size)
{
	return checked(reallocarray(array, count, size));
}

void strings_add(struct strings *list, const char *item)
{
	list->items = reallocate(list->items, list->count + 2, sizeof(item));
	list->items[list->count++] = item;
	list->items[list->count] = NULL;
}

void strings_add_all(struct strings *list, const char *const *items)
{
	while (items && *items)
		strings_add(list, *items++);
}

bool strings_have(const struct strings *list, const char *item)
{
	for (unsigned int i = 0; i < list->count; i++)
		if (!strcmp(list->items[i], item))
			return true;
	return false;
}

char *strings_join(const struct strings *list, const char *separator)
{
	char *text = format("%s", list->count ? list->items[0] : "");

	for (unsigned int i = 1; i < list->count; i++)
		text = format("%s%s%s", text, separator, list->items[i]);
	return text;
}

char *shell_quote(const char *text)
{
	static const char quote[] = "'\\''";
	char *quoted = allocate(strlen(text) + 1, strlen(quote));
	char *end = quoted;
	bool plain = *text;

	for (const char *c = text; *c; c++) {
		plain &= isalnum((unsigned char)*c) || strchr("+,-./:=@_", *c);
		end = *c == '\'' ? stpcpy(end, quote) : mempcpy(end, c, 1);
	}
	return plain ? quoted : format("'%s'", quoted);
}
