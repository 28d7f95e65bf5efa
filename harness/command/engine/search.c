// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "command/engine/search.h"

#include "command/engine/save.h"
#include "command/engine/session.h"
#include "search/shutdowns.h"
#include "search/vary.h"

/* Which places a run passes depends on its schedule, so look again this often. */
#define SURVEY_EVERY 64
/* The race may be in the shutdown itself, so that keeps half of the time. */
#define SHUTDOWN_PERCENT 50
/* Once the table is half full, the count of distinct runs is a lower bound. */
#define HASH_SLOTS (1U << 21)
/* After another finding, the file's own is looked for this much longer. */
#define EXTRA_SECONDS 2.0

struct search {
	struct program variant;
	struct switch_map switch_map;
	struct run_result result;
	unsigned int runs, distinct, faults_moved, known;
	uint64_t hashes[HASH_SLOTS];
};

static void count_distinct(struct search *search, uint64_t hash)
{
	unsigned int slot = hash % HASH_SLOTS;

	if (search->distinct == HASH_SLOTS / 2)
		return;
	while (search->hashes[slot] && search->hashes[slot] != hash)
		slot = (slot + 1) % HASH_SLOTS;
	search->distinct += search->hashes[slot] != hash;
	search->hashes[slot] = hash;
}

static void try_variant(struct search *search, const struct program *original,
			uint32_t seed)
{
	bool survey = search->runs % SURVEY_EVERY == 0;

	program_copy(&search->variant, original);
	search->faults_moved +=
		vary_program(&search->variant, &search->switch_map,
			     (uint64_t)seed << 32 | search->runs);
	shutdowns_begin_run(survey ? 100 : SHUTDOWN_PERCENT);
	session_run(
		&search->variant,
		(struct run_options){ .trace = survey,
				      .record = survey,
				      .may_skip_shutdown = shutdowns_may_skip },
		&search->result);
	shutdowns_end_run(&search->result);
	/* What is reported and saved has to be the whole run, as a replay has it. */
	if (shutdowns_last_was_skipped() && run_new_finding(&search->result))
		session_replay(&search->variant, (struct run_options){ 0 }, "",
			       &search->result);
	search->runs++;
	count_distinct(search, search->result.trace_hash);
	search->known += search->result.nr_findings &&
			 !run_new_finding(&search->result);
	if (survey)
		switch_map_fill(&search->switch_map, &search->result);
}

static void print_summary(const struct search *search, const char *path,
			  enum exit_code verdict, double seconds)
{
	FILE *out = session_text();

	fprintf(out, "%s: %s after %u other schedule%s in %.1f s (%u distinct",
		path, verdict_word(verdict, "nothing new"), search->runs,
		plural(search->runs), seconds, search->distinct);
	if (search->variant.nr_faults)
		fprintf(out, ", %u with a fault moved", search->faults_moved);
	if (search->known)
		fprintf(out, ", %u met a known finding", search->known);
	fputs(")\n", out);

	session_append("searches",
		       json_pack("{so sb si si si si}", "file", json_text(path),
				 "failed", verdict == EXIT_FINDING, "schedules",
				 search->runs, "distinct", search->distinct,
				 "faults_moved", search->faults_moved, "known",
				 search->known));
}

bool search_is_done(const struct input *input, const struct run_result *result)
{
	const char *expected = input->source.header.finding;

	return run_verdict(result) != EXIT_CLEAN &&
	       (*expected ?
			!strcasecmp(
				input_report(input, result).finding->signature,
				expected) :
			run_verdict(result) == EXIT_FINDING);
}

enum exit_code search_variants(const struct input *input,
			       const struct options *options,
			       enum exit_code so_far)
{
	struct search *search = allocate(1, sizeof(*search));
	const double start = session_seconds();
	double deadline = start + options->search / options->nr_operands;
	bool done;

	fflush(stdout);
	do {
		struct report report;
		enum exit_code verdict;

		try_variant(search, &input->program, options->seed.value);
		done = search_is_done(input, &search->result);
		verdict = worse_exit(so_far, run_verdict(&search->result));
		if (done || verdict != so_far) {
			report = input_report(input, &search->result);
			report.program = &search->variant;
			save_variant(report, options->out, "variant");
		}
		so_far = verdict;
		if (so_far == EXIT_FINDING &&
		    deadline > session_seconds() + EXTRA_SECONDS)
			deadline = session_seconds() + EXTRA_SECONDS;
	} while (!done && session_seconds() < deadline);

	print_summary(search, input->path, so_far, session_seconds() - start);
	free(search);
	return so_far;
}
