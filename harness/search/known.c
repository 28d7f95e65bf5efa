// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "search/known.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "check/finding_list.h"
#include "search/known_cause.h"

#define BLANKS " \t\r"

struct known_signature {
	struct known_signature *next;
	const char *pattern;
};

struct known_entry {
	struct known_entry *next;
	unsigned int line;
	struct known_signature *signatures;
	struct known_condition *conditions;
	char *reason;
};

struct known_list {
	/* The patterns of all entries point into this text. */
	char *text;
	struct known_entry *first, *last;
};

/* Each of the run's findings so far was known by this entry, or by none. */
static const struct known_entry *matched[RUN_MAX_FINDINGS];

static void *zalloc(size_t size)
{
	void *block = calloc(1, size);

	if (!block)
		abort();
	return block;
}

static bool add_signature(struct known_list *list, const char *pattern,
			  unsigned int line, struct program_error *error)
{
	struct known_entry *entry = list->last;
	struct known_signature *signature;

	if (!*pattern || strpbrk(pattern, BLANKS))
		return program_error_set(error, line,
					 "'signature' takes one word");
	/* Signature lines that follow each other belong to one entry. */
	if (!entry || entry->reason || entry->conditions) {
		entry = zalloc(sizeof(*entry));
		entry->line = line;
		*(list->last ? &list->last->next : &list->first) = entry;
		list->last = entry;
	}
	signature = zalloc(sizeof(*signature));
	*signature = (struct known_signature){ entry->signatures, pattern };
	entry->signatures = signature;
	return true;
}

static void add_reason(struct known_entry *entry, const char *text)
{
	char *before = entry->reason;

	if (asprintf(&entry->reason, "%s%s%s", before ?: "", before ? " " : "",
		     text) < 0)
		abort();
	free(before);
}

static bool add_condition(struct known_entry *entry, bool negated, char *text,
			  unsigned int line, struct program_error *error)
{
	struct known_condition *condition = zalloc(sizeof(*condition));

	condition->negated = negated;
	condition->next = entry->conditions;
	entry->conditions = condition;
	return known_condition_parse(condition, text, line, error);
}

static void trim_end(char *text)
{
	size_t length = strlen(text);

	while (length && isspace((unsigned char)text[length - 1]))
		text[--length] = '\0';
}

static bool parse_line(struct known_list *list, char *text, unsigned int line,
		       struct program_error *error)
{
	const char *word;
	char *rest;
	bool negated;

	trim_end(text);
	word = strtok_r(text, BLANKS, &rest);
	if (!word || *word == '#')
		return true;
	rest += strspn(rest, BLANKS);
	if (!strcasecmp(word, "signature"))
		return add_signature(list, rest, line, error);

	negated = !strcasecmp(word, "unless");
	if (!negated && strcasecmp(word, "when") != 0 &&
	    strcasecmp(word, "reason") != 0)
		return program_error_set(
			error, line,
			"expected signature, reason, when or unless, not '%.40s'",
			word);
	if (!list->last)
		return program_error_set(
			error, line, "'%s' comes before any signature", word);
	if (strcasecmp(word, "reason") != 0)
		return add_condition(list->last, negated, rest, line, error);
	if (*rest)
		add_reason(list->last, rest);
	return true;
}

/* A line ends in LF, CRLF or a lone CR. */
static char *cut_line(char **rest)
{
	char *end = strpbrk(*rest, "\r\n");

	if (end && end[0] == '\r' && end[1] == '\n')
		*end = ' ';
	return strsep(rest, "\r\n");
}

static bool parse_lines(struct known_list *list, struct program_error *error)
{
	static const char byte_order_mark[] = "\xef\xbb\xbf";
	char *rest = list->text;

	if (!strncmp(rest, byte_order_mark, strlen(byte_order_mark)))
		rest += strlen(byte_order_mark);
	/* Text that was pasted from a web page has no-break spaces. */
	for (char *at = rest; (at = strstr(at, "\xc2\xa0"));)
		at[0] = at[1] = ' ';
	for (unsigned int line = 1; rest; line++)
		if (!parse_line(list, cut_line(&rest), line, error))
			return false;
	for (const struct known_entry *e = list->first; e; e = e->next)
		if (!e->reason)
			return program_error_set(error, e->line,
						 "this entry has no reason");
	return true;
}

struct known_list *known_load(const char *path, struct program_error *error)
{
	struct known_list *list = zalloc(sizeof(*list));
	size_t size;

	list->text = program_file_read(path, &size, error);
	return list->text && parse_lines(list, error) ? list : NULL;
}

static bool entry_names(const struct known_entry *entry, const char *signature)
{
	const struct known_signature *each = entry->signatures;

	while (each && fnmatch(each->pattern, signature, 0) != 0)
		each = each->next;
	return each;
}

/* A reason starts with its defect's name and a colon. @name may be another reason. */
static bool is_named(const struct known_entry *entry, const char *name)
{
	const size_t length = strcspn(name, ":");

	return !strncmp(entry->reason, name, length) &&
	       (entry->reason[length] == ':' ||
		(!entry->reason[length] && !name[length]));
}

/* Only a warning says that a bug has struck. A data race says that it might have. */
static bool has_warned(const char *name)
{
	for (unsigned int i = 0; i < run_findings.count; i++)
		if (matched[i] &&
		    !strcmp(run_findings.items[i].kind, "warning") &&
		    is_named(matched[i], name))
			return true;
	return false;
}

static bool entry_matches(const struct known_entry *entry,
			  const struct finding *finding,
			  const struct program *program, uint32_t faults_struck)
{
	if (!entry_names(entry, finding->signature))
		return false;
	for (const struct known_condition *c = entry->conditions; c;
	     c = c->next)
		if (!known_condition_holds(c, finding, program,
					   faults_struck) ||
		    (c->kind == CONDITION_AFTER &&
		     has_warned(c->pattern) == c->negated))
			return false;
	return known_parties_fit(entry->conditions, finding) &&
	       known_faults_fit(entry->conditions) &&
	       known_steps_fit(entry->conditions, finding);
}

static bool has_steps(const struct known_entry *entry)
{
	const struct known_condition *each = entry->conditions;

	while (each && each->kind != CONDITION_STEP)
		each = each->next;
	return each;
}

static const struct known_entry *find_entry(const struct known_list *list,
					    const struct finding *finding,
					    const struct program *program,
					    uint32_t faults_struck)
{
	/* Steps take long to test, and a run may have thousands of tolerated races. */
	for (int steps = 0; steps <= 1; steps++)
		for (const struct known_entry *e = list->first; e; e = e->next)
			if (has_steps(e) == steps &&
			    entry_matches(e, finding, program, faults_struck))
				return e;
	return NULL;
}

const char *known_reason(const struct known_list *list,
			 const struct finding *finding,
			 const struct program *program, uint32_t faults_struck)
{
	const struct known_entry *entry =
		list ? find_entry(list, finding, program, faults_struck) : NULL;

	matched[run_findings.count] = entry;
	return entry ? entry->reason : NULL;
}

/* A pattern such as "data-race:*" fits the symptoms of every other bug too. */
static bool entry_singles_out(const struct known_entry *entry,
			      const char *signature)
{
	for (const struct known_signature *each = entry->signatures; each;
	     each = each->next) {
		const char *functions = strchrnul(each->pattern, ':');

		if (functions[strspn(functions, ":*")] &&
		    !fnmatch(each->pattern, signature, 0))
			return true;
	}
	return false;
}

bool known_is_symptom(const struct known_list *list, const char *signature,
		      const char *reason)
{
	for (const struct known_entry *e = list->first; e; e = e->next)
		if (is_named(e, reason) && entry_singles_out(e, signature))
			return true;
	return false;
}
