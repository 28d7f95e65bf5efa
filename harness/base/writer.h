/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Appends text to a buffer, at a fraction of the cost of snprintf(). Text that
 * does not fit is cut off, and nothing is written past the end.
 */
#ifndef CQFUZZ_BASE_WRITER_H
#define CQFUZZ_BASE_WRITER_H

#include "base/types.h"

struct writer {
	char *text;
	size_t size;
	/* This counts everything written, whether or not it fitted. */
	size_t length;
};

static inline void write_char(struct writer *out, char c)
{
	if (out->length < out->size)
		out->text[out->length] = c;
	out->length++;
}

void write_text(struct writer *out, const char *text);
void write_number(struct writer *out, int64_t number);
/* Ends the text with a NUL, and returns @length. */
size_t writer_finish(struct writer *out);

#endif
