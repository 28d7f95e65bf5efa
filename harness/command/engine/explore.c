// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* cqfuzz explore: every schedule of a program, with ever more preemptions. */
#include <inttypes.h>

#include "command/engine/build.h"
#include "command/engine/commands.h"
#include "command/engine/input.h"
#include "command/engine/save.h"
#include "command/engine/session.h"
#include "report/json.h"
#include "search/enumerate.h"

#define DEFAULT_BOUND 2
#define DEFAULT_SECONDS 60

static struct {
	struct program program;
	struct run_result result;
	double deadline;
	uint64_t known;
} explorer;

static bool run_schedule(struct enumeration *enumeration,
			 const struct program *program)
{
	session_run(program, (struct run_options){ .record = true },
		    &explorer.result);
	if (run_new_finding(&explorer.result))
		return false;
	explorer.known += explorer.result.nr_findings > 0;
	return session_seconds() < explorer.deadline;
}

static void save_failure(const struct input *input,
			 const struct options *options)
{
	struct report report = input_report(input, &explorer.result);

	if (!explorer.result.recorded) {
		session_print_finding(&report);
		input_note(input,
			   "that schedule has too many switches to be saved");
		return;
	}
	schedule_copy(&explorer.program.schedule, explorer.result.recorded);
	report.program = &explorer.program;
	save_variant(report, options->out, "explored");
}

static struct phrase describe_proof(const struct enumeration *done)
{
	const char *what = explorer.known ? "nothing new" : "no finding";

	if (!done->bound_mattered)
		return phrase("%s in all %" PRIu64 " schedule%s that there are",
			      what, done->schedules, plural(done->schedules));
	return phrase("%s in all %" PRIu64
		      " schedule%s with at most %u preemption%s",
		      what, done->schedules, plural(done->schedules),
		      done->bound, plural(done->bound));
}

/* @done, which may be NULL, is the highest bound that was run in full. */
static void print_summary(const char *path, const struct enumeration *done,
			  const struct enumeration *last, const char *outcome)
{
	FILE *out = session_text();

	fprintf(out, "%s (%s sanitizer): ", path, BUILD_SANITIZER);
	if (done != last)
		fprintf(out,
			"%s after %" PRIu64
			" schedule%s with at most %u preemption%s%s",
			outcome, last->schedules, plural(last->schedules),
			last->bound, plural(last->bound),
			done ? "\n  before that: " : "");
	if (done)
		fprintf(out,
			"%s (%" PRIu64
			" more runs were cut short as equivalent)",
			describe_proof(done).text, done->skipped);
	fputc('\n', out);

	session_append(
		"explorations",
		json_pack("{so ss ss sb so sI sI}", "file", json_text(path),
			  "sanitizer", BUILD_SANITIZER, "outcome", outcome,
			  "complete", done == last, "preemptions",
			  done ? json_integer(done->bound) : json_null(),
			  "schedules", (json_int_t)(done ? done->schedules : 0),
			  "skipped", (json_int_t)(done ? done->skipped : 0)));
}

static enum exit_code explore_file(const struct input *input,
				   const struct options *options)
{
	const unsigned int bound = options->preemptions.given ?
					   options->preemptions.value :
					   DEFAULT_BOUND;
	struct enumeration last, done;
	enum exit_code verdict;

	explorer.deadline = session_seconds() + (options->time > 0 ?
							 options->time :
							 DEFAULT_SECONDS);
	program_copy(&explorer.program, &input->program);
	for (unsigned int preemptions = 0;; preemptions++) {
		last = (struct enumeration){ .bound = preemptions,
					     .skip_equivalent = true,
					     .run = run_schedule };
		explorer.known = 0;
		if (!enumerate(&last, &explorer.program))
			break;
		if (preemptions == bound || !last.bound_mattered) {
			print_summary(input->path, &last, &last, "clean");
			return EXIT_CLEAN;
		}
		done = last;
	}

	verdict = run_verdict(&explorer.result);
	if (verdict != EXIT_CLEAN)
		save_failure(input, options);
	print_summary(input->path, last.bound ? &done : NULL, &last,
		      verdict_word(verdict, last.too_long ?
						    "a run was too long" :
						    "ran out of time"));
	return verdict;
}

enum exit_code command_explore(const struct options *options)
{
	return input_each(options, explore_file);
}
