// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "base/writer.h"

void write_text(struct writer *out, const char *text)
{
	/* A local copy stays in registers, since no store can alias it. */
	struct writer local = *out;

	while (*text)
		write_char(&local, *text++);
	out->length = local.length;
}

void write_number(struct writer *out, int64_t number)
{
	uint64_t rest = number < 0 ? -(uint64_t)number : (uint64_t)number;
	char digits[20];
	unsigned int count = 0;

	if (number < 0)
		write_char(out, '-');
	do {
		digits[count++] = (char)('0' + rest % 10);
		rest /= 10;
	} while (rest);
	while (count)
		write_char(out, digits[--count]);
}

size_t writer_finish(struct writer *out)
{
	if (out->length < out->size)
		out->text[out->length] = '\0';
	else if (out->size)
		out->text[out->size - 1] = '\0';
	return out->length;
}
