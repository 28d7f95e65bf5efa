// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "search/libfuzzer/untried_faults.h"

#include "base/random.h"
#include "report/report.h"

#define NR_PATHS (1U << 16)
#define MAX_PROGRAMS 64
/* A boot alone has a few hundred paths. */
#define MAX_FAULTS 512

#ifdef CQFUZZ_TSAN
/* Each of those takes a boot, which is slow here and has no tasks to race with. */
#define TRIES_BOOT false
#else
#define TRIES_BOOT true
#endif

static struct entry {
	struct program program;
	unsigned int nr_faults;
	struct fault faults[MAX_FAULTS];
} entries[MAX_PROGRAMS];
static unsigned int nr_entries;

/* How many runs have had each path, and the last of them. */
static struct path {
	uint32_t runs, last_run;
} paths[NR_PATHS];
static uint32_t nr_runs;

/* The fault that was picked last, and its program with that fault made sticky. */
static struct fault tried;
static struct program lasting;
static bool has_lasting;

/*
 * What a failure leads to depends on the rest of the program, so a path is tried
 * in its 1st, 8th, 64th run and so on. Returns whether it is due in this one.
 */
static bool is_due(const struct fault_visit *visit)
{
	struct path *path = &paths[random_mix(visit->path) % NR_PATHS];

	if (path->last_run == nr_runs)
		return false;
	path->last_run = nr_runs;
	path->runs++;
	/* Every boot is alike, and trying it again would show nothing new. */
	if (visit->in.actor == ACTOR_INIT)
		return TRIES_BOOT && path->runs == 1;
	return !(path->runs & (path->runs - 1)) &&
	       __builtin_ctz(path->runs) % 3 == 0;
}

/* Code that tries again, as an xarray does, fails only if the fault lasts. */
static bool was_retried(const struct fault *fault,
			const struct run_result *result)
{
	unsigned int visits = 0;

	for (unsigned int i = 0; i < result->nr_visits; i++)
		visits += result->visits[i].site == fault->site &&
			  anchor_equal(result->visits[i].in, fault->in);
	return visits > fault->nth && fault->in.actor != ACTOR_INIT;
}

static void note_try(const struct program *program,
		     const struct run_result *result)
{
	const unsigned int last = program->nr_faults - 1;

	if (tried.site && program->nr_faults &&
	    program->faults[last].site == tried.site &&
	    program->faults[last].nth == tried.nth &&
	    was_retried(&tried, result)) {
		program_copy(&lasting, program);
		lasting.faults[last].sticky = true;
		has_lasting = true;
	}
	tried.site = NULL;
}

void untried_faults_note(const struct program *program,
			 const struct run_result *result)
{
	struct entry *entry = &entries[nr_entries];

	note_try(program, result);
	if (nr_entries == MAX_PROGRAMS ||
	    program->nr_faults == PROGRAM_MAX_FAULTS)
		return;
	nr_runs++;
	for (unsigned int i = 0;
	     i < result->nr_visits && entry->nr_faults < MAX_FAULTS; i++) {
		const struct fault_visit *visit = &result->visits[i];

		if (is_due(visit))
			entry->faults[entry->nr_faults++] =
				(struct fault){ .site = visit->site,
						.in = visit->in,
						.nth = fault_visit_nth(visit) };
	}
	if (entry->nr_faults) {
		program_copy(&entry->program, program);
		nr_entries++;
	}
}

bool untried_faults_pick(struct program *program)
{
	struct entry *entry;

	if (has_lasting) {
		program_copy(program, &lasting);
		has_lasting = false;
		return true;
	}
	if (!nr_entries)
		return false;
	entry = &entries[nr_entries - 1];
	program_copy(program, &entry->program);
	tried = entry->faults[--entry->nr_faults];
	program->faults[program->nr_faults++] = tried;
	nr_entries -= !entry->nr_faults;
	return true;
}
