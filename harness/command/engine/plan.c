// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * The engine's part of export and confirm. It adds a plan (report/plan.h) for each
 * file to the list "plans", with the provider, the program, and any finding.
 */
#include "report/plan.h"

#include "base/random.h"
#include "command/engine/commands.h"
#include "command/engine/session.h"
#include "command/engine/shrink_to.h"
#include "program/mutate.h"
#include "report/explain.h"
#include "report/plan_places.h"
#include "search/subsystems.h"
#include "search/vary.h"
#include "sim/strategy.h"

#define REAL_PROVIDER "rxe"
/* The search makes this many programs, of which the first are the original. */
#define NR_CANDIDATES 3000
#define NR_UNEDITED 100
#define RUNS_OF_CANDIDATE 4
#define NR_PROMISING 64

static const struct run_options traced = { .trace = true };

static int provider_index(void)
{
	int index = 0;

	while (strcmp(vocabulary()->device_options[index]->arg.name,
		      "provider") != 0)
		index++;
	return index;
}

static const char *provider_of(const struct program *program)
{
	return vocabulary()
		->device_options[provider_index()]
		->arg.choices[program->device[provider_index()]];
}

/* The other options are simdev's own, and mean nothing to a real driver. */
static bool needs_no_hardware(const struct program *program)
{
	return list_has("rxe siw", provider_of(program),
			strlen(provider_of(program)));
}

static void use_real_provider(struct program *program)
{
	program->device[provider_index()] = 0;
	while (strcmp(provider_of(program), REAL_PROVIDER) != 0)
		program->device[provider_index()]++;
}

/* With a @line of 0, any line of the function will do. */
static bool passes_through(const struct moment *when, const char *function,
			   unsigned int line)
{
	struct frame frames[SYMBOLS_MAX_FRAMES];

	for (unsigned int i = symbols_expand(&when->stack, frames); i--;)
		if ((!line || frames[i].line == line) &&
		    !strcmp(frames[i].function, function))
			return true;
	return false;
}

/* The driver's functions differ, so the core's decide. */
static bool is_same_bug(const struct finding *found,
			const struct finding *wanted)
{
	/* Only simdev checks that an object is alive. A real driver just uses it. */
	const char *kind = strcmp(wanted->kind, "hw-use-after-destroy") ?
				   wanted->kind :
				   "use-after-free";

	if (strcmp(found->kind, kind) != 0 ||
	    found->nr_parties < wanted->nr_parties)
		return false;
	for (unsigned int i = 0; i < wanted->nr_parties && i < 2; i++) {
		const struct frame site =
			plan_site(&wanted->parties[i].when.stack);

		if (site.file &&
		    !passes_through(&found->parties[i].when, site.function, 0))
			return false;
	}
	return true;
}

static const struct finding *find_same_bug(const struct run_result *result,
					   const struct finding *wanted)
{
	for (unsigned int i = 0; i < result->nr_findings; i++)
		if (is_same_bug(&result->findings[i], wanted))
			return &result->findings[i];
	return NULL;
}

/* Returns the next task to run after @at, which may well be able to run there. */
static enum actor next_task(const struct run_result *result, unsigned int at)
{
	const enum actor self = result->events[at].when.at.actor;

	for (; at < result->nr_events; at++)
		if (result->events[at].when.at.actor != self &&
		    runs_steps(result->events[at].when.at.actor))
			return result->events[at].when.at.actor;
	return ACTOR_TASK;
}

/* Keeps the switches that would hold an actor up where the finding's first party was. */
static void find_stalls(struct switch_map *near,
			const struct run_result *result,
			const struct finding *wanted, bool whole_function)
{
	const struct frame site = plan_site(&wanted->parties[0].when.stack);
	unsigned int seen = 0, kept = 0;

	switch_map_fill(near, result);
	for (unsigned int i = 0;
	     site.file && i < result->nr_events && seen < near->nr_places;
	     i++) {
		if (result->events[i].kind != TRACE_POINT)
			continue;
		if (passes_through(&result->events[i].when, site.function,
				   whole_function ? 0 : site.line)) {
			near->places[kept] = near->places[seen];
			near->places[kept++].to = next_task(result, i);
		}
		seen++;
	}
	near->nr_places = kept;
}

struct search {
	const struct program *original;
	const struct finding *wanted;
	struct program candidate;
	/* These have come to the line of the first party over the real provider. */
	struct program promising[NR_PROMISING];
	unsigned int nr_promising;
	struct rng rng;
};

static const struct finding *try_candidate(struct search *search,
					   struct program *variant,
					   struct run_result *result)
{
	static struct switch_map everywhere, near;
	const struct program *candidate = &search->candidate;
	struct rng *rng = &search->rng;
	const struct finding *found;

	program_copy(variant, candidate);
	session_run(variant,
		    (struct run_options){ .trace = true, .record = true },
		    result);
	found = find_same_bug(result, search->wanted);
	switch_map_fill(&everywhere, result);
	find_stalls(&near, result, search->wanted, rng_one_in(rng, 4));
	if (near.nr_places)
		program_copy(&search->promising[search->nr_promising++ %
						NR_PROMISING],
			     candidate);
	/* A teardown is most likely to overtake the last pass, so that comes first. */
	for (unsigned int run = 0; !found && run < RUNS_OF_CANDIDATE; run++) {
		program_copy(variant, candidate);
		if (near.nr_places && run % 4)
			variant->schedule
				.switches[variant->schedule.nr_switches++] =
				near.places[run == 1 ?
						    near.nr_places - 1 :
						    rng_below(rng,
							      near.nr_places)];
		else if (near.nr_places || candidate->nr_faults)
			vary_program(variant, &everywhere, rng_next(rng));
		else
			break;
		session_run(variant, (struct run_options){ 0 }, result);
		found = find_same_bug(result, search->wanted);
	}
	return found;
}

/* A real driver may need other operations to open the same window. */
static void generate_anew(struct program *program, struct rng *rng)
{
	const struct vocabulary *words = vocabulary();

	program_init(program);
	do
		program->target =
			words->targets[rng_below(rng, words->nr_targets)];
	while (program->target->subsystems);
	program_mutate(program, rng_next(rng));
}

static void make_candidate(struct search *search, unsigned int number)
{
	const unsigned int kept = search->nr_promising < NR_PROMISING ?
					  search->nr_promising :
					  NR_PROMISING;
	struct program *candidate = &search->candidate;
	struct rng *rng = &search->rng;

	if (number < NR_UNEDITED || rng_one_in(rng, 8))
		program_copy(candidate, search->original);
	else if (kept && rng_one_in(rng, 4))
		program_copy(candidate,
			     &search->promising[rng_below(rng, kept)]);
	else
		generate_anew(candidate, rng);
	if (number >= NR_UNEDITED)
		program_edit(candidate, rng_next(rng));
	/* A strategy would soon let a stalled actor go on, so most have none. */
	if (number % 4 == 1 || (number >= NR_UNEDITED && number % 4))
		schedule_init(&candidate->schedule);
	else if (number || candidate->schedule.nr_switches == SIM_MAX_SWITCHES)
		program_reschedule(candidate, rng_next(rng));
	if (!search->original->nr_faults)
		candidate->nr_faults = 0;
	use_real_provider(candidate);
}

/* Leaves in @variant a program that has the same bug over the real provider. */
static const struct finding *
search_real_provider(struct program *variant, const struct program *original,
		     const struct finding *wanted, struct run_result *result)
{
	struct search *search = allocate(1, sizeof(*search));
	const struct finding *found = NULL;

	search->original = original;
	search->wanted = wanted;
	rng_seed(&search->rng, 0);
	session_expect("");
	for (unsigned int i = 0; !found && i < NR_CANDIDATES; i++) {
		make_candidate(search, i);
		found = try_candidate(search, variant, result);
	}
	free(search);
	return found;
}

/* Returns whether the finding of @report, if any, now stands on a real driver. */
static bool move_to_real_provider(struct report *report,
				  struct run_result *result)
{
	static struct program variant;
	static struct finding wanted;
	const struct finding *found;

	wanted = *report->finding;
	say("searching for %s over " REAL_PROVIDER
	    ", since a real kernel has no simdev",
	    wanted.signature);
	found = search_real_provider(&variant, report->program, &wanted,
				     result);
	if (found)
		found = shrink_to(&variant, provider_index(), found, traced,
				  result);
	if (found) {
		report->program = &variant;
		report->finding = found;
		return true;
	}
	session_expect(wanted.signature);
	session_replay(report->program, traced, wanted.signature, result);
	report->finding = run_find(result, wanted.signature);
	return false;
}

static void add_finding(json_t *plan, const struct report *report)
{
	struct timeline timeline;
	char *explanation;

	timeline_build(&timeline, report);
	members_name(&timeline.names, report->finding);
	explanation = explain_for_mail(&timeline);
	json_object_set_new(plan, "finding", report_json_finding(report, 0));
	json_object_set_new(plan, "explanation", json_text(explanation));
	free(explanation);
	timeline_release(&timeline);
}

static json_t *subsystems_json(const struct program *program)
{
	struct strings names = { 0 };

	subsystems_add_around(&names, program);
	return json_strings(&names);
}

static enum exit_code plan_file(const struct input *input,
				const struct options *options)
{
	static struct program shrunk;
	const char *expected = input->source.header.finding;
	bool is_real = needs_no_hardware(&input->program);
	struct run_result result;
	struct report report;
	json_t *plan;

	session_replay(&input->program, traced, expected, &result);
	report = input_report(input, &result);
	/* On a tree that has the fix, another finding is not what the file is about. */
	if (*expected && !options->results)
		report.finding = run_find(&result, expected);
	if (report.finding && !is_real && !options->results) {
		is_real = move_to_real_provider(&report, &result);
	} else if (report.finding &&
		   schedule_is_seeded(&input->program.schedule)) {
		program_copy(&shrunk, &input->program);
		report.program = &shrunk;
		report.finding = shrink_to(&shrunk, provider_index(),
					   report.finding, traced, &result);
	}

	plan = plan_json(&report);
	if (!is_real)
		json_array_append_new(
			json_object_get(plan, "needs"),
			json_text(
				"It was not seen over " REAL_PROVIDER
				", so it may need what only a hardware driver does."));
	for (unsigned int i = 0; i < report.program->schedule.nr_switches; i++)
		if (report.program->schedule.switches[i].to == DIVERT_CLOCK)
			json_object_set_new(plan, "skips_time", json_true());
	json_object_set_new(plan, "file", json_text(input->path));
	json_object_set_new(plan, "expected", json_text(expected));
	json_object_set_new(plan, "provider",
			    json_text(is_real ? provider_of(report.program) :
						REAL_PROVIDER));
	json_object_set_new(plan, "subsystems",
			    subsystems_json(report.program));
	json_object_set_new(plan, "program", report_json_program(&report));
	if (report.finding)
		add_finding(plan, &report);
	session_append("plans", plan);
	return EXIT_CLEAN;
}

enum exit_code command_plan(const struct options *options)
{
	return input_each(options, plan_file);
}
