// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "command/engine/session.h"

#include "search/known.h"
#include "search/worker_log.h"
#include "command/engine/build.h"
#include "command/ending.h"
#include "report/text.h"

/* ThreadSanitizer can forget an access, and so miss a race in any one run. */
#ifdef CQFUZZ_TSAN
#define ATTEMPTS 64U
#else
#define ATTEMPTS 1U
#endif

static struct {
	const struct options *options;
	struct known_list *known;
	double start;
	json_int_t executions;
	json_t *json;
} session;

void session_open(const struct options *options)
{
	struct program_error error;

	session.options = options;
	if (options->known) {
		session.known = known_load(options->known, &error);
		if (!session.known)
			ending_refuse_file(options->known, &error);
	}
	session.json = json_result();
	session.start = monotonic_seconds();
}

void session_close(void)
{
	json_object_set_new(session.json, "executions",
			    json_integer(session.executions));
	json_object_set_new(session.json, "seconds",
			    json_real(session_seconds()));
	if (session.options->json)
		json_print(session.json);
	json_decref(session.json);
}

static bool is_known(const struct finding *finding,
		     const struct program *program,
		     const struct run_result *so_far)
{
	return known_reason(session.known, finding, program,
			    so_far->faults_struck);
}

void session_run(const struct program *program, struct run_options options,
		 struct run_result *result)
{
	/* After Ctrl-C, what has been found so far is still reported. */
	if (stop_signal) {
		session_close();
		exit(EXIT_USAGE);
	}
	if (session.known)
		options.is_known = is_known;
	session.executions++;
	run_program(program, &options, result);
}

void session_replay(const struct program *program, struct run_options options,
		    const char *expected, struct run_result *result)
{
	unsigned int attempts = options.break_step ? 1 : ATTEMPTS;

	while (attempts--) {
		session_run(program, options, result);
		if (run_find(result, expected) ||
		    (run_new_finding(result) &&
		     (!*expected || attempts < ATTEMPTS / 2)))
			return;
	}
}

double session_seconds(void)
{
	return monotonic_seconds() - session.start;
}

FILE *session_text(void)
{
	return session.options->json ? stderr : stdout;
}

json_t *session_json(void)
{
	return session.json;
}

void session_append(const char *key, json_t *value)
{
	if (!json_object_get(session.json, key))
		json_object_set_new(session.json, key, json_array());
	json_array_append_new(json_object_get(session.json, key), value);
}

const char *session_known_reason(const struct report *report)
{
	if (!report->finding->known)
		return NULL;
	return known_reason(session.known, report->finding, report->program,
			    report->result->faults_struck);
}

void session_add_finding(const struct report *report)
{
	json_t *finding = report_json_finding(report, session_seconds());
	const char *reason = session_known_reason(report);

	json_object_set_new(finding, "sanitizer", json_string(BUILD_SANITIZER));
	if (reason)
		json_object_set_new(finding, "reason", json_text(reason));
	session_append("findings", finding);
}

void session_print_finding(const struct report *report)
{
	const char *reason = session_known_reason(report);

	session_add_finding(report);
	report_print_finding(session_text(), report);
	if (reason)
		fprintf(session_text(), "  reason: %s\n", reason);
}
