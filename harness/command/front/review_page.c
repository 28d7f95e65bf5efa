// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* A review's page: the screen, and under it the diff with the lines that ran. */
#include "base/json.h"
#include "command/front/review.h"

static const char page_head[] =
	"<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
	"<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
	"<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
	"<title>cqfuzz review</title>\n<style>\n"
	":root { color-scheme: light dark; }\n"
	"body { margin: 1rem 2rem; font: 14px/1.45 system-ui, sans-serif; }\n"
	"h2 { margin: 1.5rem 0 .4rem; font-size: 1rem; overflow-wrap: anywhere; }\n"
	"pre, td { font: 12px/1.5 ui-monospace, monospace; white-space: pre-wrap; overflow-wrap: anywhere; }\n"
	"table { width: 100%; table-layout: fixed; border-collapse: collapse; }\n"
	"td { padding: 0 .5rem; vertical-align: top; }\n"
	".number { width: 6ch; text-align: right; color: GrayText; }\n"
	".sign { width: 1ch; }\n"
	".state { width: 38ch; }\n"
	".hunk, .deleted { color: GrayText; }\n"
	".hunk { background: #8882; }\n"
	".ran { background: #2a42; }\n"
	".never-ran, .not-compiled, .not-built { background: #e333; }\n"
	"</style>\n";

static void put_text(FILE *out, const char *text)
{
	for (; *text; text++)
		if (strchr("<&", *text))
			fprintf(out, "&#%d;", *text);
		else
			fputc(*text, out);
}

/* Line 0 is one that the patched file does not have. */
static void put_row(FILE *out, const char *class, int line, const char *text,
		    const char *remark)
{
	const int signs = *text && strchr("+- ", *text);

	fprintf(out,
		"<tr class=\"%s\"><td class=number>%.0d<td class=sign>%.*s<td>",
		class, line, signs, text);
	put_text(out, text + signs);
	fputs("<td class=state>", out);
	put_text(out, remark);
	fputc('\n', out);
}

static void put_added(FILE *out, const char *text, const json_t *added)
{
	const char *state = text_of(added, "state") ?: "no-code";
	const char *reason = text_of(added, "reason");
	char *words = format("%s", strcmp(state, "no-code") ? state : "");

	if (strchr(words, '-'))
		*strchr(words, '-') = ' ';
	put_row(out, state, number_of(added, "line"), text,
		reason && *reason ? format("%s: %s", words, reason) : words);
}

static void put_hunk(FILE *out, const char *header, char **rest,
		     const json_t *added, size_t *nr_added)
{
	int line = (int)strtol(strchr(header, '+'), NULL, 10);

	put_row(out, "hunk", 0, header, "");
	while (*rest && **rest && strchr(" +-\\", **rest)) {
		const char *text = strsep(rest, "\n");

		if (*text == '+')
			put_added(out, text,
				  json_array_get(added, (*nr_added)++));
		else if (*text == '-')
			put_row(out, "deleted", 0, text, "");
		else if (*text == ' ')
			put_row(out, "context", line, text, "");
		line += *text == '+' || *text == ' ';
	}
}

void review_write_page(FILE *out, const char *screen, const json_t *answer)
{
	char *rest = format("%s", text_of(answer, "diff") ?: "");
	size_t nr_files = 0, nr_added = 0;
	const json_t *file = NULL;

	fprintf(out, "%s<pre>", page_head);
	put_text(out, screen);
	fputs("</pre>\n", out);
	for (const char *text; (text = strsep(&rest, "\n"));) {
		if (file && !strncmp(text, "@@ -", strlen("@@ -")))
			put_hunk(out, text, &rest,
				 json_object_get(file, "lines"), &nr_added);
		if (strncmp(text, "+++ ", strlen("+++ ")) != 0)
			continue;
		fputs(file ? "</table>\n<h2>" : "<h2>", out);
		file = json_array_get(json_object_get(answer, "files"),
				      nr_files++);
		nr_added = 0;
		put_text(out, text_of(file, "path") ?: "");
		fputs("</h2>\n<table>\n", out);
	}
	if (file)
		fputs("</table>\n", out);
}
