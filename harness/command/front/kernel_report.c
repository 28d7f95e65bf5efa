// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "command/front/kernel_report.h"

#include <fnmatch.h>

#include "command/front/statement.h"

#define BAD_MEMORY \
	"use-after-*|out-of-bounds|null-dereference|wild-*|double-free|invalid-free"
#define BAD_LIFETIME \
	BAD_MEMORY   \
	"|free-while-*|init-while-queued|work-corrupt|double-call-rcu|list-corruption|refcount"
#define BAD_LOCKING "lock-*|*-lock|*-imbalance|deadlock|free-while-locked"

/* Each has a pattern for a report's first line, and one for the kinds that it can be. */
static const struct detector {
	const char *first_line, *kinds;
} detectors[] = {
	{ "BUG: KASAN: *", BAD_LIFETIME },
	{ "BUG: KCSAN: *", "data-race" },
	/* The delays of a race on a pointer may end in the crash that it can cause. */
	{ "@(BUG: kernel NULL|BUG: unable to handle|?(Oops: )general protection fault)*",
	  BAD_LIFETIME "|data-race" },
	{ "@(ODEBUG: |refcount_t: |list_add |list_del )*", BAD_LIFETIME },
	{ "INFO: trying to register non-static key*",
	  "work-corrupt|lock-misuse" },
	{ "WARNING: @(possible|inconsistent|bad unlock|held lock|lock held|suspicious|*still has locks|*IRQ-safe)*",
	  BAD_LOCKING },
	{ "WARNING: * vfree+*", "warning|double-free|invalid-free" },
	{ "WARNING: *",
	  "warning|work-corrupt|init-while-queued|queue-while-draining|lock-misuse" },
	{ "?(Oops: )divide error: *", "divide-error" },
	{ "kernel BUG at *", "bug|list-corruption" },
	{ "BUG: @(sleeping function|scheduling while atomic)*",
	  "sleep-in-atomic|atomic-imbalance" },
	{ "INFO: task * blocked for more than *", "deadlock" },
	{ "unreferenced object *", "memory-leak" },
};

static bool matches(const char *patterns, const char *text)
{
	return !fnmatch(format("@(%s)", patterns), text, FNM_EXTMATCH);
}

bool kernel_can_see(const char *kind)
{
	for (unsigned int i = 0; i < COUNT_OF(detectors); i++)
		if (matches(detectors[i].kinds, kind))
			return true;
	return false;
}

static const struct detector *detector_of(const char *line)
{
	for (unsigned int i = 0; i < COUNT_OF(detectors); i++)
		if (!fnmatch(detectors[i].first_line, line, FNM_EXTMATCH))
			return &detectors[i];
	return NULL;
}

/* Drops the time and the caller, which printk puts in brackets. */
static char *message_of(char *line)
{
	line[strcspn(line, "\r")] = '\0';
	while (*line == '[' && strchr(line, ']'))
		line = strchr(line, ']') + 1;
	return line + (*line == ' ');
}

/* A frame after a question mark is only a stale address on the stack. */
static bool names_any(const char *line, const struct strings *functions)
{
	for (unsigned int i = 0; i < functions->count && !strstr(line, " ? ");
	     i++) {
		const char *name = functions->items[i];

		for (const char *at = line; (at = strstr(at, name)); at++)
			if ((at == line || !strchr(WORD_CHARACTERS, at[-1])) &&
			    at[strlen(name)] && strchr("+.", at[strlen(name)]))
				return true;
	}
	return false;
}

static bool ends_report(const char *line, const struct detector *detector)
{
	/* These put a line of "=" under their title too. */
	const bool is_framed = strstr(detector->first_line, "SAN: ");

	return matches("---? end trace*|vm: *|Kernel panic*", line) ||
	       (is_framed && matches("=====*", line));
}

struct kernel_reports kernel_reports_read(const char *log, const char *kind,
					  const struct strings *functions)
{
	struct kernel_reports reports = { 0 };
	const struct detector *detector = NULL;
	char *copy = format("%s", log), *rest = copy, *line;
	struct strings lines = { 0 };
	bool is_same = false;

	while ((line = strsep(&rest, "\n")) && rest) {
		const struct detector *next =
			detector_of(line = message_of(line));

		/* A report of the debugging code goes on as a warning. */
		if (next && lines.count && lines.count <= 3 &&
		    matches("@(WARNING: |kernel BUG)*", line))
			next = NULL;
		if (detector && (next || ends_report(line, detector))) {
			if (is_same && !reports.same)
				reports.same = strings_join(&lines, "\n");
			else if (!is_same &&
				 !strings_have(&reports.others, lines.items[0]))
				strings_add(&reports.others,
					    format("%s", lines.items[0]));
			detector = NULL;
			lines.count = 0;
			is_same = false;
		}
		detector = next ?: detector;
		if (!detector)
			continue;
		strings_add(&lines, line);
		is_same |= names_any(line, functions) &&
			   matches(detector->kinds, kind);
	}
	free(copy);
	return reports;
}
