// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * cqfuzz sweep: fails each visit to a fault site in turn, and then each visit
 * that follows such a failure, which is how error paths get their own faults.
 */
#include "command/engine/commands.h"
#include "command/engine/input.h"
#include "command/engine/save.h"
#include "command/engine/session.h"

/* Pairs grow as the square. Past this many, evenly spaced ones are tried. */
#define MAX_PAIRS 200000U
#define MAX_SIGNATURES 64

enum outcome {
	OUTCOME_CLEAN,
	OUTCOME_KNOWN,
	OUTCOME_NEW,
	NR_OUTCOMES,
};

/* A pair counts for the site of its second fault. */
struct tally {
	unsigned int alone[NR_OUTCOMES];
	unsigned int paired[NR_OUTCOMES];
};

struct sweep {
	const struct input *input;
	const struct options *options;
	struct program program;
	/* In the order of the vocabulary's fault sites. */
	struct tally *tallies;
	unsigned int pairs_seen, pair_stride;
	struct phrase signatures[MAX_SIGNATURES];
	unsigned int nr_signatures;
	enum exit_code verdict;
};

static struct tally *tally_of(const struct sweep *sweep,
			      const struct fault_site *site)
{
	unsigned int index = 0;

	while (vocabulary()->fault_sites[index] != site)
		index++;
	return &sweep->tallies[index];
}

static bool is_first_report(struct sweep *sweep, const char *signature)
{
	for (unsigned int i = 0; i < sweep->nr_signatures; i++)
		if (!strcmp(sweep->signatures[i].text, signature))
			return false;
	if (sweep->nr_signatures == MAX_SIGNATURES)
		return false;
	sweep->signatures[sweep->nr_signatures++] = phrase("%s", signature);
	return true;
}

static enum outcome classify_run(struct sweep *sweep,
				 const struct run_result *result)
{
	struct report report = input_report(sweep->input, result);

	if (!report.finding)
		return OUTCOME_CLEAN;
	report.program = &sweep->program;
	if (report.finding->known)
		return OUTCOME_KNOWN;
	sweep->verdict = worse_exit(sweep->verdict, run_verdict(result));
	if (is_first_report(sweep, report.finding->signature))
		save_variant(report, sweep->options->out, "fault");
	return OUTCOME_NEW;
}

static void push_fault(struct program *program, const struct fault_visit *visit)
{
	program->faults[program->nr_faults++] = (struct fault){
		.site = visit->site,
		.in = visit->in,
		.nth = visit->nth,
	};
}

/* A result's own list lasts only until the next run. */
static struct fault_visit *copy_visits(const struct run_result *result)
{
	struct fault_visit *visits = allocate(result->nr_visits,
					      sizeof(*visits));

	for (unsigned int i = 0; i < result->nr_visits; i++)
		visits[i] = result->visits[i];
	return visits;
}

static void fail_second(struct sweep *sweep, const struct fault_visit *visit)
{
	struct run_result result;

	if (sweep->pairs_seen++ % sweep->pair_stride)
		return;
	push_fault(&sweep->program, visit);
	session_run(&sweep->program, (struct run_options){ 0 }, &result);
	tally_of(sweep, visit->site)->paired[classify_run(sweep, &result)]++;
	sweep->program.nr_faults--;
}

/* After a fault in init, the tasks find the same world as ever, or none. */
static bool may_interact(const struct fault_visit *first,
			 const struct fault_visit *second)
{
	return first->in.actor != ACTOR_INIT || second->in.actor == ACTOR_INIT;
}

/* Runs are alike up to the fault, so its visit is at @index in each of them. */
static void fail_first(struct sweep *sweep, const struct fault_visit *visit,
		       unsigned int index, bool pairs)
{
	struct run_result result;

	push_fault(&sweep->program, visit);
	session_run(&sweep->program, (struct run_options){ .record = pairs },
		    &result);
	if (!pairs) {
		tally_of(sweep, visit->site)
			->alone[classify_run(sweep, &result)]++;
	} else if (!run_new_finding(&result)) {
		struct fault_visit *later = copy_visits(&result);

		for (unsigned int i = index + 1; i < result.nr_visits; i++)
			if (may_interact(visit, &later[i]))
				fail_second(sweep, &later[i]);
		free(later);
	}
	sweep->program.nr_faults--;
}

static unsigned int total(const unsigned int counts[NR_OUTCOMES])
{
	return counts[OUTCOME_CLEAN] + counts[OUTCOME_KNOWN] +
	       counts[OUTCOME_NEW];
}

static json_t *counts_json(const unsigned int counts[NR_OUTCOMES])
{
	return json_pack("{si si si}", "clean", counts[OUTCOME_CLEAN], "known",
			 counts[OUTCOME_KNOWN], "new", counts[OUTCOME_NEW]);
}

static void print_row(const struct sweep *sweep, const struct fault_site *site,
		      const struct tally *tally)
{
	fprintf(session_text(), "  %-24s %7u %6u %6u %10u %6u %6u\n",
		site->name, tally->alone[OUTCOME_CLEAN],
		tally->alone[OUTCOME_KNOWN], tally->alone[OUTCOME_NEW],
		tally->paired[OUTCOME_CLEAN], tally->paired[OUTCOME_KNOWN],
		tally->paired[OUTCOME_NEW]);
	session_append("sites",
		       json_pack("{so ss so so}", "file",
				 json_text(sweep->input->path), "site",
				 site->name, "alone", counts_json(tally->alone),
				 "paired", counts_json(tally->paired)));
}

static void print_table(const struct sweep *sweep)
{
	const struct vocabulary *words = vocabulary();
	unsigned int alone = 0, paired = 0;
	FILE *out = session_text();

	fprintf(out, "  %-24s %21s %24s\n", "", "------- alone ------",
		"-- after another ---");
	fprintf(out, "  %-24s %7s %6s %6s %10s %6s %6s\n", "fault site",
		"clean", "known", "NEW", "clean", "known", "NEW");
	for (unsigned int i = 0; i < words->nr_fault_sites; i++) {
		const struct tally *tally = &sweep->tallies[i];

		if (total(tally->alone) || total(tally->paired))
			print_row(sweep, words->fault_sites[i], tally);
		alone += total(tally->alone);
		paired += total(tally->paired);
	}
	fprintf(out, "%s: %s after %u fault%s alone and %u of %u pair%s\n",
		sweep->input->path, verdict_word(sweep->verdict, "nothing new"),
		alone, plural(alone), paired, sweep->pairs_seen,
		plural(sweep->pairs_seen));
}

static void sweep_visits(struct sweep *sweep, const struct run_result *plain)
{
	struct fault_visit *visits = copy_visits(plain);
	uint64_t count = plain->nr_visits;

	sweep->pair_stride = count * count / 2 / MAX_PAIRS + 1;
	for (unsigned int i = 0; i < count; i++)
		fail_first(sweep, &visits[i], i, false);
	for (unsigned int i = 0; i < count; i++)
		fail_first(sweep, &visits[i], i, true);
	free(visits);
	print_table(sweep);
}

static enum exit_code sweep_file(const struct input *input,
				 const struct options *options)
{
	static struct sweep sweep;
	struct run_result plain;

	sweep = (struct sweep){ .input = input, .options = options };
	program_copy(&sweep.program, &input->program);
	if (sweep.program.nr_faults)
		input_note(input,
			   "the sweep leaves out the program's own faults");
	sweep.program.nr_faults = 0;

	session_run(&sweep.program, (struct run_options){ .record = true },
		    &plain);
	if (run_new_finding(&plain)) {
		struct report report = input_report(input, &plain);

		session_print_finding(&report);
		fprintf(session_text(), "%s: %s with no fault at all\n",
			input->path, verdict_word(run_verdict(&plain), ""));
		return run_verdict(&plain);
	}

	sweep.tallies = allocate(vocabulary()->nr_fault_sites,
				 sizeof(*sweep.tallies));
	sweep_visits(&sweep, &plain);
	free(sweep.tallies);
	return sweep.verdict;
}

enum exit_code command_sweep(const struct options *options)
{
	return input_each(options, sweep_file);
}
