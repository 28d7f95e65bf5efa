// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "command/front/mail.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "command/front/util.h"

enum encoding {
	ENCODING_PLAIN,
	ENCODING_QUOTED,
	ENCODING_BASE64
};

struct decoder {
	char *end;
	bool in_headers;
	enum encoding encoding;
	/* Base64 that does not make a whole byte yet. */
	unsigned int bits, nr_bits;
};

static void drop_carriage_returns(char *text)
{
	char *to = text;

	for (; *text; text++)
		if (text[0] != '\r' || text[1] != '\n')
			*to++ = *text;
	*to = '\0';
}

static void decode_quoted(struct decoder *out, const char *line)
{
	for (; *line; line++) {
		if (!strcmp(line, "="))
			return;
		if (line[0] == '=' && isxdigit((unsigned char)line[1]) &&
		    isxdigit((unsigned char)line[2])) {
			char digits[] = { line[1], line[2], '\0' };

			*out->end++ = (char)strtol(digits, NULL, 16);
			line += 2;
		} else {
			*out->end++ = *line;
		}
	}
	*out->end++ = '\n';
}

static void decode_base64(struct decoder *out, const char *line)
{
	static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
				     "abcdefghijklmnopqrstuvwxyz0123456789+/";

	for (; *line; line++) {
		const char *digit = strchr(digits, *line);

		if (!digit)
			continue;
		out->bits = out->bits << 6 | (digit - digits);
		out->nr_bits += 6;
		if (out->nr_bits >= 8) {
			out->nr_bits -= 8;
			*out->end++ = (char)(out->bits >> out->nr_bits);
		}
	}
}

static void read_header(struct decoder *out, const char *line)
{
	static const char name[] = "Content-Transfer-Encoding:";

	out->in_headers = *line;
	if (strncasecmp(line, name, strlen(name)) != 0)
		return;
	if (strcasestr(line, "quoted-printable"))
		out->encoding = ENCODING_QUOTED;
	else if (strcasestr(line, "base64"))
		out->encoding = ENCODING_BASE64;
}

static void decode_line(struct decoder *out, const char *line)
{
	/* A new message, or a new part of one. */
	if (starts_with(line, "From ") || starts_with(line, "Content-Type:"))
		if (!out->in_headers)
			*out = (struct decoder){ .end = out->end,
						 .in_headers = true };

	if (out->in_headers || out->encoding == ENCODING_PLAIN)
		out->end = stpcpy(stpcpy(out->end, line), "\n");
	else if (out->encoding == ENCODING_QUOTED)
		decode_quoted(out, line);
	else
		decode_base64(out, line);
	if (out->in_headers)
		read_header(out, line);
}

char *mail_decode(const char *text)
{
	static const char byte_order_mark[] = "\xef\xbb\xbf";
	char *decoded = allocate(strlen(text) + 2, 1);
	struct decoder out = { .end = decoded, .in_headers = true };
	char *rest;

	if (starts_with(text, byte_order_mark))
		text += strlen(byte_order_mark);
	rest = format("%s", text);
	drop_carriage_returns(rest);
	while (rest && *rest)
		decode_line(&out, strsep(&rest, "\n"));
	drop_carriage_returns(decoded);
	return decoded;
}
