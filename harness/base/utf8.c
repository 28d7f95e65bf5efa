// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "base/utf8.h"

#include <iconv.h>

#include "base/text.h"

#define REPLACEMENT "\xef\xbf\xbd"

/* Unlike mbrtowc(), iconv() needs no locale, which a machine may lack. */
uint32_t utf8_decode(const char *text, const char *end, size_t *length)
{
	static iconv_t converter;
	uint32_t code = UINT32_MAX;
	char *in = (char *)text, *out = (char *)&code;
	/* iconv() would decode far ahead if it were given the whole line. */
	size_t left = end - text < 4 ? (size_t)(end - text) : 4;
	size_t room = sizeof(code);

	converter = converter ?: iconv_open("WCHAR_T", "UTF-8");
	iconv(converter, &in, &left, &out, &room);
	*length = code <= UTF8_LAST_CHARACTER ? (size_t)(in - text) : 1;
	return code;
}

char *utf8_repair(const char *bytes, size_t size)
{
	char *clean = allocate(size + 1, strlen(REPLACEMENT));
	char *to = clean;
	size_t length;

	for (const char *end = bytes + size; bytes < end; bytes += length)
		if (utf8_decode(bytes, end, &length) <= UTF8_LAST_CHARACTER &&
		    *bytes)
			to = mempcpy(to, bytes, length);
		else
			to = stpcpy(to, REPLACEMENT);
	return clean;
}
