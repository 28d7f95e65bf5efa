// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "command/engine/session.h"

#include "check/finding_list.h"
#include "search/known.h"
#include "search/step_log.h"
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
	char expected[sizeof(run_findings.items->signature)];
	bool checks_fix;
	/* The list said this about each finding of the last run, when it was made. */
	const char *reasons[RUN_MAX_FINDINGS];
	bool excused[RUN_MAX_FINDINGS];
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
	session.checks_fix = getenv(KNOWN_IS_BUILT_IN) &&
			     (options->command == COMMAND_RUN ||
			      options->command == COMMAND_EXPLORE ||
			      options->command == COMMAND_SWEEP);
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

void session_expect(const char *signature)
{
	snprintf(session.expected, sizeof(session.expected), "%s", signature);
}

static bool may_pass(const struct finding *finding,
		     const struct program *program,
		     const struct run_result *so_far)
{
	const char *reason = known_reason(session.known, finding, program,
					  so_far->faults_struck);
	const bool is_expected = !strcasecmp(finding->signature,
					     session.expected);
	const bool excused =
		reason &&
		!(session.checks_fix &&
		  (is_expected ||
		   known_is_symptom(session.known, session.expected, reason)));

	session.reasons[so_far->nr_findings] = reason;
	session.excused[so_far->nr_findings] = excused;
	/* The list of a run would drop a second finding with one signature. */
	for (unsigned int i = 0; !excused && i < so_far->nr_findings; i++)
		if (session.excused[i] &&
		    !strcmp(so_far->findings[i].signature, finding->signature))
			return false;
	return excused ||
	       (*session.expected && !is_expected && finding->is_survivable);
}

void session_run(const struct program *program, struct run_options options,
		 struct run_result *result)
{
	/* After Ctrl-C, what has been found so far is still reported. */
	if (stop_signal) {
		session_close();
		exit(EXIT_USAGE);
	}
	options.is_known = may_pass;
	options.on_point = options.on_point ?: step_log_note;
	session.executions++;
	step_log_begin_run();
	run_program(program, &options, result);
	/* What was passed only to reach the expected finding is still new. */
	for (unsigned int i = 0; i < run_findings.count; i++)
		run_findings.items[i].known = session.excused[i];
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

enum exit_code finding_verdict(const struct finding *finding)
{
	if (finding->known)
		return EXIT_CLEAN;
	return strcmp(finding->kind, FINDING_HARNESS_GAP) ? EXIT_FINDING :
							    EXIT_HARNESS_GAP;
}

enum exit_code run_verdict(const struct run_result *result)
{
	enum exit_code verdict = EXIT_CLEAN;

	for (unsigned int i = 0; i < result->nr_findings; i++)
		verdict = worse_exit(verdict,
				     finding_verdict(&result->findings[i]));
	return verdict;
}

const char *verdict_word(enum exit_code verdict, const char *if_clean)
{
	if (verdict == EXIT_CLEAN)
		return if_clean;
	return verdict == EXIT_HARNESS_GAP ? "NOT TESTED" : "FAILED";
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
	return session.reasons[report->finding - report->result->findings];
}

void session_add_finding(const struct report *report)
{
	json_t *finding = report_json_finding(report, session_seconds());
	const char *reason = session_known_reason(report);

	json_object_set_new(finding, "sanitizer", json_string(BUILD_SANITIZER));
	if (reason)
		json_object_set_new(finding, "reason", json_text(reason));
	session_append(finding_verdict(report->finding) == EXIT_HARNESS_GAP ?
			       "gaps" :
			       "findings",
		       finding);
}

void session_print_finding(const struct report *report)
{
	const char *reason = session_known_reason(report);

	session_add_finding(report);
	report_print_finding(session_text(), report);
	if (reason)
		fprintf(session_text(), "  reason: %s\n", reason);
	if (reason && !report->finding->known)
		fputs("  The built-in list knows this bug, but it counts here because the file was saved for it.\n",
		      session_text());
}
