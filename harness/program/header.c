// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "program/header.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void copy_folded(struct word word, char *to, size_t size)
{
	word_copy(word, to, size);
	for (; *to; to++)
		*to = fold_case(*to);
}

/* Reads a value that is one word, unless an earlier line has set it. */
static bool read_word(struct line *line, char *to, size_t size,
		      void (*copy)(struct word, char *, size_t))
{
	struct word value = next_name(line);

	if (to[0] || !value.length || !line_is_done(line))
		return false;
	copy(value, to, size);
	return true;
}

static bool read_code(struct line *line, struct program_header *header)
{
	struct word code = next_name(line);

	if (header->code[0] ||
	    !(word_is(code, "core") || word_is(code, "linux")))
		return false;
	copy_folded(code, header->code, sizeof(header->code));
	word_copy(rest_of_line(line), header->version, sizeof(header->version));
	return true;
}

/* The name may hold spaces, so the hash is found from the end of the line. */
static bool read_patch(struct line *line, struct program_header *header,
		       bool is_module)
{
	struct header_patch *patch = &header->patches[header->nr_patches];
	struct line before = *line;
	struct word whole = rest_of_line(line), name, sha;

	sha = (struct word){ whole.text + whole.length, 0 };
	for (; sha.text > whole.text && isxdigit((unsigned char)sha.text[-1]);
	     sha.text--)
		sha.length++;
	before.end = sha.text;
	name = rest_of_line(&before);
	if (header->nr_patches == HEADER_MAX_PATCHES ||
	    name.text + name.length == sha.text || !sha.length ||
	    sha.length >= sizeof(patch->sha))
		return false;
	header->nr_patches++;
	patch->is_module = is_module;
	word_copy(name, patch->name, sizeof(patch->name));
	copy_folded(sha, patch->sha, sizeof(patch->sha));
	return true;
}

static bool read_trace_hash(struct line *line, struct program_header *header)
{
	char hash[18] = "";

	if (header->trace_hash ||
	    !read_word(line, hash, sizeof(hash), copy_folded) || hash[16] ||
	    hash[strspn(hash, "0123456789abcdef")])
		return false;
	header->trace_hash = strtoull(hash, NULL, 16);
	return true;
}

bool program_header_read(struct line line, struct program_header *header)
{
	if (take_word(&line, "finding:"))
		return read_word(&line, header->finding,
				 sizeof(header->finding), word_copy);
	if (take_word(&line, "code:"))
		return read_code(&line, header);
	if (take_word(&line, "patch:"))
		return read_patch(&line, header, false);
	if (take_word(&line, "module:"))
		return read_patch(&line, header, true);
	if (take_word(&line, "sanitizer:"))
		return read_word(&line, header->sanitizer,
				 sizeof(header->sanitizer), copy_folded);
	if (take_word(&line, "trace-hash:"))
		return read_trace_hash(&line, header);
	return false;
}

void program_header_parse(const char *text, size_t size,
			  struct program_header *header)
{
	struct line_reader reader = read_lines(text, size);
	struct line line;

	memset(header, 0, sizeof(*header));
	while (next_line(&reader, &line))
		if (take_char(&line, '#'))
			program_header_read(line, header);
}

static void write_field(struct writer *out, const char *key, const char *value,
			const char *detail)
{
	char line[sizeof(struct header_patch) + sizeof("# sanitizer:")];

	if (!value[0])
		return;
	snprintf(line, sizeof(line), "%s %s%s%s", key, value,
		 detail[0] ? " " : "", detail);
	/* A newline in a file's name must not become a line of the program. */
	word_copy((struct word){ line, strlen(line) }, line, sizeof(line));
	write_text(out, line);
	write_char(out, '\n');
}

void program_header_write(struct writer *out,
			  const struct program_header *header)
{
	char hash[17] = "";

	if (header->trace_hash)
		snprintf(hash, sizeof(hash), "%016" PRIx64, header->trace_hash);
	write_field(out, "# finding:", header->finding, "");
	write_field(out, "# code:", header->code, header->version);
	for (unsigned int i = 0; i < header->nr_patches; i++)
		write_field(out,
			    header->patches[i].is_module ? "# module:" :
							   "# patch:",
			    header->patches[i].name, header->patches[i].sha);
	write_field(out, "# sanitizer:", header->sanitizer, "");
	write_field(out, "# trace-hash:", hash, "");
}
