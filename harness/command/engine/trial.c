// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The engine's part of cqfuzz review: see command/trial.h. */
#include <time.h>

#include "base/random.h"
#include "check/source_text.h"
#include "command/engine/commands.h"
#include "command/engine/input.h"
#include "command/engine/session.h"
#include "command/trial.h"
#include "program/mutate.h"
#include "report/calls.h"
#include "search/vary.h"

#define SURVEY_EVERY 64
#define ENOUGH_HITS 200
/* A fault has to come to its place on the other tree as well. */
#define RUNS_FACTOR_WITH_FAULTS 2
/* This bounds a trial of very slow runs, such as endless loops. */
#define MAX_CPU_SECONDS 15
#define MAX_NUDGE 2

static struct trial {
	struct program variant;
	struct switch_map switch_map;
	struct run_result result;
	struct rng rng;
	enum trial_goal goal;
	unsigned int runs, blind_runs, hits;
	json_t *seen;
} trial;

static const char *statement_of(const struct finding *finding,
				unsigned int party)
{
	struct frame site = { 0 };

	if (party < finding->nr_parties)
		site = stack_site(&finding->parties[party].when.stack);
	return (site.file ? source_line(site.file, site.line) : NULL) ?: "";
}

/* The parties of a race may come in either order. */
static json_t *statements_json(const struct finding *finding)
{
	const char *one = statement_of(finding, 0);
	const char *other = statement_of(finding, 1);
	const bool swap = strcmp(one, other) > 0;

	return json_pack("[oo]", json_text(swap ? other : one),
			 json_text(swap ? one : other));
}

static void count_up(json_t *object, const char *key, bool counts)
{
	json_t *number = json_object_get(object, key);

	json_integer_set(number, json_integer_value(number) + counts);
}

static void tally(const struct finding *finding, bool is_blind)
{
	const char *reason = session_known_reason(&(struct report){
		.result = &trial.result, .finding = finding });
	const int length = reason ? bug_name_length(reason) : 0;
	char *key = format("%s %.*s", finding->signature, length, reason ?: "");

	if (!json_object_get(trial.seen, key))
		json_object_set_new_nocheck(
			trial.seen, key,
			json_pack("{ss so so so si si}", "kind", finding->kind,
				  "signature", json_text(finding->signature),
				  "bug",
				  reason ? json_bytes(reason, length) :
					   json_null(),
				  "statements", statements_json(finding),
				  "hits", 0, "blind_hits", 0));
	count_up(json_object_get(trial.seen, key), "hits", true);
	count_up(json_object_get(trial.seen, key), "blind_hits", is_blind);
	free(key);
}

static void note_run(const char *expected, bool is_blind)
{
	trial.runs++;
	trial.blind_runs += is_blind;
	for (unsigned int i = 0; i < trial.result.nr_findings; i++) {
		const struct finding *finding = &trial.result.findings[i];

		tally(finding, is_blind);
		trial.hits += !strcmp(finding->signature, expected) &&
			      !(finding->known &&
				trial.goal == TRIAL_UNTIL_NEW);
	}
}

static void nudge(unsigned int *nth)
{
	const unsigned int more = rng_below(&trial.rng, 2 * MAX_NUDGE + 1);

	if (rng_one_in(&trial.rng, 2) && *nth + more > MAX_NUDGE)
		*nth += more - MAX_NUDGE;
}

/* A patch that adds a lock or an allocation shifts the count of all later ones. */
static void nudge_all(struct program *program)
{
	for (unsigned int i = 0; i < program->schedule.nr_switches; i++)
		nudge(&program->schedule.switches[i].nth);
	for (unsigned int i = 0; i < program->nr_faults; i++)
		nudge(&program->faults[i].nth);
}

static void run_variant(const struct input *input)
{
	const bool survey = trial.runs % SURVEY_EVERY == 1;
	const bool is_blind = rng_one_in(&trial.rng, 3);

	program_copy(&trial.variant, &input->program);
	if (is_blind || rng_one_in(&trial.rng, 8))
		program_reschedule(&trial.variant, rng_next(&trial.rng));
	if (!is_blind && rng_one_in(&trial.rng, 4))
		nudge_all(&trial.variant);
	else if (!is_blind)
		vary_program(&trial.variant, &trial.switch_map,
			     rng_next(&trial.rng));
	session_run(&trial.variant,
		    (struct run_options){ .trace = survey, .record = survey },
		    &trial.result);
	note_run(input->source.header.finding, is_blind);
	if (survey)
		switch_map_fill(&trial.switch_map, &trial.result);
}

static enum exit_code try_file(const struct input *input,
			       const struct options *options)
{
	const char *expected = input->source.header.finding;
	const clock_t deadline = clock() + MAX_CPU_SECONDS * CLOCKS_PER_SEC;
	unsigned long runs = strtoul(getenv(TRIAL_RUNS) ?: "", NULL, 10);
	json_t *seen = json_array(), *each;
	const char *key;

	trial = (struct trial){
		.goal = strtoul(getenv(TRIAL_GOAL) ?: "", NULL, 10),
		.seen = json_object(),
	};
	rng_seed(&trial.rng, options->seed.value);
	if (trial.goal != TRIAL_COUNT && input->program.nr_faults)
		runs *= RUNS_FACTOR_WITH_FAULTS;
	session_replay(&input->program, (struct run_options){ 0 }, expected,
		       &trial.result);
	note_run(expected, false);
	while (trial.runs < runs && clock() < deadline &&
	       trial.hits < (trial.goal == TRIAL_COUNT ? ENOUGH_HITS : 1))
		run_variant(input);

	json_object_foreach(trial.seen, key, each)
		json_array_append(seen, each);
	json_decref(trial.seen);
	session_append("trials",
		       json_pack("{so si si so}", "file",
				 json_text(input->path), "runs", trial.runs,
				 "blind_runs", trial.blind_runs, "seen", seen));
	return EXIT_CLEAN;
}

enum exit_code command_trial(const struct options *options)
{
	return input_each(options, try_file);
}
