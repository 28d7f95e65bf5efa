/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* What one command's runs share: the known list, the counts and the output. */
#ifndef CQFUZZ_COMMAND_ENGINE_SESSION_H
#define CQFUZZ_COMMAND_ENGINE_SESSION_H

#include "command/options.h"
#include "report/json.h"

/* Says what is wrong on stderr and returns false. */
bool session_open(const struct options *options);
/* With --json, prints the object. */
void session_close(void);

/* run_program() with the known list. */
void session_run(const struct program *program, struct run_options options,
		 struct run_result *result);
/* The same, as often as it takes to be sure of @expected, which may be empty. */
void session_replay(const struct program *program, struct run_options options,
		    const char *expected, struct run_result *result);
double session_seconds(void);

/* Where text for people goes: with --json, stderr. */
FILE *session_text(void);
/* The object that --json prints; still the session's. */
json_t *session_json(void);
/* Adds @value, whose reference it takes, to that object's array @key. */
void session_append(const char *key, json_t *value);

/* Puts the report's finding in the JSON. */
void session_add_finding(const struct report *report);
/* The same, and prints it. */
void session_print_finding(const struct report *report);
/* Why the report's finding is known, or NULL. */
const char *session_known_reason(const struct report *report);

#endif
