// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The string functions that libc lacks, or has with another meaning. */
#include <linux/slab.h>
#include <linux/string.h>

#include "check/heap.h"
#include "kernel/linux/stand_in.h"

STAND_IN(ssize_t, sized_strscpy, char *to, const char *from, size_t size)
{
	size_t length = 0;

	if (!size)
		return -E2BIG;
	heap_check(from);
	heap_check(to);
	for (; length < size - 1 && from[length]; length++)
		to[length] = from[length];
	to[length] = '\0';
	return from[length] ? -E2BIG : (ssize_t)length;
}

/* Its name before Linux 6.9. */
__asm__(".globl strscpy; .set strscpy, sized_strscpy");

STAND_IN(char *, strreplace, char *text, char old, char new)
{
	for (char *at = text; *at; at++)
		if (*at == old)
			*at = new;
	return text;
}

void *memchr_inv(const void *start, int value, size_t size)
{
	const u8 *bytes = start;

	for (size_t i = 0; i < size; i++)
		if (bytes[i] != (u8)value)
			return (void *)&bytes[i];
	return NULL;
}

void *linux_memdup(const void *from, size_t size, gfp_t flags)
{
	void *copy = kmalloc(size, flags);

	heap_check_read(from, size);
	return copy ? memcpy(copy, from, size) : NULL;
}

char *kstrdup(const char *text, gfp_t flags)
{
	heap_check(text);
	return text ? linux_memdup(text, strlen(text) + 1, flags) : NULL;
}

char *kmemdup_nul(const char *text, size_t length, gfp_t flags)
{
	char *copy = kzalloc(length + 1, flags);

	heap_check_read(text, length);
	return copy ? memcpy(copy, text, length) : NULL;
}

char *kstrndup(const char *text, size_t most, gfp_t flags)
{
	return text ? kmemdup_nul(text, strnlen(text, most), flags) : NULL;
}

int scnprintf(char *buffer, size_t size, const char *fmt, ...)
{
	va_list args;
	int length;

	va_start(args, fmt);
	length = vsnprintf(buffer, size, fmt, args);
	va_end(args);
	return size ? min_t(size_t, length, size - 1) : 0;
}

/* Linux spares the copy of a constant, which callers cannot count on. */
const char *kstrdup_const(const char *text, gfp_t flags)
{
	return kstrdup(text, flags);
}

void kfree_const(const void *text)
{
	kfree(text);
}
