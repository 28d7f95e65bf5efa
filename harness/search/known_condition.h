/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Parses and tests the "when" and "unless" lines of the known list. They narrow
 * an entry to the runs that have its cause. A name that this build does not
 * have is refused when the list is read, so a misspelling cannot pass unseen.
 */
#ifndef CQFUZZ_SEARCH_KNOWN_CONDITION_H
#define CQFUZZ_SEARCH_KNOWN_CONDITION_H

#include "program/file.h"
#include "check/finding.h"
#include "program/program.h"

#define CONDITION_MAX_SETTINGS 8
#define SETTING_MAX_VALUES 8
#define CONDITION_MAX_PLACES 4
#define CONDITION_MAX_WORDS 24

enum condition_kind {
	CONDITION_DEVICE,
	CONDITION_OP,
	CONDITION_FAULT,
	CONDITION_FUNCTION,
	CONDITION_KIND,
	CONDITION_LINUX,
	CONDITION_AFTER,
	CONDITION_PARTY,
	CONDITION_STEP,
	CONDITION_STEPS_ANYWHERE,
};

/* This holds "name=a|b", for the device option or the argument at @index. */
struct known_setting {
	unsigned int index;
	unsigned int nr_values;
	int values[SETTING_MAX_VALUES];
};

/* This holds the alternatives of "a|b|c". */
struct known_words {
	unsigned int count;
	const char *items[CONDITION_MAX_WORDS];
};

/* This holds "in FUNCTION at TEXT". Without any text, every statement fits. */
struct known_place {
	struct known_words functions, texts;
};

struct known_condition {
	/* This is the condition on the line before. */
	struct known_condition *next;
	bool negated;
	enum condition_kind kind;
	const struct op_def *op;
	/* This shell pattern matches the name of a fault site, a function or an entry. */
	const char *pattern;
	unsigned int nr_settings;
	struct known_setting settings[CONDITION_MAX_SETTINGS];
	struct known_words kinds;
	bool is_this_linux;
	/* These describe a party. With ACCESS_UNKNOWN, any kind of access fits. */
	enum access_type access;
	bool locked;
	/* A step is at this kind of point. */
	enum sim_point point;
	/* The stack of the party, the step or the fault must have all of these. */
	unsigned int nr_places;
	struct known_place places[CONDITION_MAX_PLACES];
};

/*
 * @text is what follows the line's first word. The call cuts it up, and
 * @condition points into it afterwards.
 */
bool known_condition_parse(struct known_condition *condition, char *text,
			   unsigned int line, struct program_error *error);

/* This passes "after", and any line that names a place: known_cause.h tests those. */
bool known_condition_holds(const struct known_condition *condition,
			   const struct finding *finding,
			   const struct program *program,
			   uint32_t faults_struck);

#endif
