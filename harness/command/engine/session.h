/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * What all the runs of one engine command share: the list of known findings,
 * the count of runs, and the output. Every run goes through here, so that the
 * JSON counts it.
 */
#ifndef CQFUZZ_COMMAND_ENGINE_SESSION_H
#define CQFUZZ_COMMAND_ENGINE_SESSION_H

#include "command/options.h"
#include "report/json.h"

/* Exits with a message if the known list cannot be read. */
void session_open(const struct options *options);
/* With --json, prints the object. */
void session_close(void);

/* Calls run_program() with the known list. */
void session_run(const struct program *program, struct run_options options,
		 struct run_result *result);
/*
 * Runs the program as often as it takes to be sure of the signature @expected,
 * which may be empty.
 */
void session_replay(const struct program *program, struct run_options options,
		    const char *expected, struct run_result *result);
double session_seconds(void);

/* Returns the stream for text that people read, which with --json is stderr. */
FILE *session_text(void);
/* Returns the object that --json prints. The session keeps the reference. */
json_t *session_json(void);
/* Adds @value, whose reference it takes, to that object's array @key. */
void session_append(const char *key, json_t *value);

/* Puts the report's finding in the JSON. */
void session_add_finding(const struct report *report);
/* Puts the finding in the JSON, and prints it too. */
void session_print_finding(const struct report *report);
/* Returns why the report's finding is known, or NULL. */
const char *session_known_reason(const struct report *report);

#endif
