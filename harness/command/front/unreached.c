// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "command/front/unreached.h"

#include <ctype.h>
#include <fnmatch.h>

#include "command/front/code.h"

/* A declarator or a condition is looked for this many lines up. */
#define REACH 8

static bool looks_like(const struct source_line *line, const char *pattern)
{
	return !fnmatch(pattern, line->text + strspn(line->text, " \t"),
			FNM_EXTMATCH);
}

static const char *function_name(const struct changed_file *file,
				 unsigned int brace)
{
	for (unsigned int at = brace - 1; at && at + REACH > brace; at--) {
		const char *text = file->lines[at].text;
		const char *end = strchr(text, '('), *start = end;

		if (!end || isspace((unsigned char)*text))
			continue;
		while (start > text &&
		       (isalnum((unsigned char)start[-1]) || start[-1] == '_'))
			start--;
		return format("%.*s()", (int)(end - start), start);
	}
	return "its function";
}

static const char *function_reason(const struct changed_file *file,
				   unsigned int brace)
{
	bool is_compiled = false;

	for (unsigned int at = brace;
	     at <= file->nr_lines && file->lines[at].function == brace; at++) {
		if (file->lines[at].has_run)
			return NULL;
		is_compiled |= file->lines[at].is_compiled;
	}
	return format(is_compiled ? "no run called %s" :
				    "this configuration does not use %s",
		      function_name(file, brace));
}

/* Goes up over the statements that did not run either, to what guards them. */
static const char *branch_reason(const struct changed_file *file,
				 unsigned int number)
{
	const unsigned int brace = file->lines[number].function;

	for (unsigned int at = number - 1; at > brace; at--) {
		const struct source_line *line = &file->lines[at];

		if (!line->has_run && isalpha((unsigned char)*line->text) &&
		    looks_like(line, "+([[:alnum:]_]):"))
			return format("no run jumped to %.*s",
				      (int)strcspn(line->text, ":"),
				      line->text);
		if (looks_like(line, "?(} )else?( {)") ||
		    looks_like(line, "@(case *|default):*") ||
		    (line->has_run && looks_like(line, "*[;}]")))
			return NULL;
		if (line->has_run && looks_like(line, "?(} )?(else )if (*"))
			return format("the condition at line %u was never true",
				      at);
	}
	return NULL;
}

const char *unreached_reason(const struct changed_file *file,
			     unsigned int number)
{
	const struct source_line *line = &file->lines[number];

	if (!line->function)
		return NULL;
	return function_reason(file, line->function) ?:
		       (line->is_compiled ? branch_reason(file, number) : NULL);
}
