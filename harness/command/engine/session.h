/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * What all the runs of one engine command share: the list of known findings,
 * the count of runs, and the output. Every run goes through here, so that the
 * JSON counts it.
 */
#ifndef CQFUZZ_COMMAND_ENGINE_SESSION_H
#define CQFUZZ_COMMAND_ENGINE_SESSION_H

#include "command/options.h"
#include "command/verdict.h"
#include "report/json.h"

/* Exits with a message if the known list cannot be read. */
void session_open(const struct options *options);
/* With --json, prints the object. */
void session_close(void);

/*
 * The next runs are of a file that was saved with @signature, which may be empty.
 * They go on past other warnings and data races to reach that finding, as the
 * search that saved it may have done. In a check of a fix, the built-in list
 * then excuses no symptom of the bug that @signature is of.
 */
void session_expect(const char *signature);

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

/* These return the exit code that a finding, or all those of a run, call for. */
enum exit_code finding_verdict(const struct finding *finding);
enum exit_code run_verdict(const struct run_result *result);
/* Returns "FAILED", "NOT TESTED", or else @if_clean. */
const char *verdict_word(enum exit_code verdict, const char *if_clean);

/* Returns the stream for text that people read, which with --json is stderr. */
FILE *session_text(void);
/* Returns the object that --json prints. The session keeps the reference. */
json_t *session_json(void);
/* Adds @value, whose reference it takes, to that object's array @key. */
void session_append(const char *key, json_t *value);

/*
 * Puts the report's finding in the JSON. A harness gap has a list of its own.
 */
void session_add_finding(const struct report *report);
/* Puts the finding in the JSON, and prints it too. */
void session_print_finding(const struct report *report);
/* Returns the known list's reason for the finding of the last run, or NULL. */
const char *session_known_reason(const struct report *report);

#endif
