// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "check/fault.h"

#include <fnmatch.h>
#include <string.h>

#include "check/fault_watch.h"
#include "sim/sim.h"
#include "sim/trace.h"

#define MAX_VISITS 4096
#define MAX_STRIKES 128
/* This many frames reach past the allocator, and past an xarray, to two callers. */
#define PATH_DEPTH 13
/* The boot fills a few large tables, whose callers all unwind alike. */
#define BOOT_PATH_DEPTH 11

static struct {
	const struct fault *faults;
	unsigned int nr_faults;
	/*
	 * For each fault, this counts the visits to its site within its range.
	 */
	unsigned int seen[PROGRAM_MAX_FAULTS];
	uint32_t struck;
	enum fault_window window;
	bool struck_in_window;
	bool recording, omits_visits;
	unsigned int nr_visits, nr_strikes;
} plan;

static struct fault_visit visits[MAX_VISITS];
static struct fault_strike past_strikes[MAX_STRIKES];

void (*fault_watcher)(const struct fault_visit *visit,
		      const struct call_stack *stack);

void faults_start(const struct fault *faults, unsigned int nr_faults,
		  bool record_visits)
{
	plan = (typeof(plan)){ .faults = faults,
			       .nr_faults = nr_faults,
			       .recording = record_visits };
}

void faults_omit_visits(void)
{
	plan.omits_visits = true;
}

bool fault_set_window(enum fault_window window)
{
	const bool struck = plan.struck_in_window;

	plan.window = window;
	plan.struck_in_window = false;
	return struck;
}

static enum fault_window window_of(enum actor actor)
{
	return actor == ACTOR_INIT ? FAULTS_IN_INIT : FAULTS_BEYOND_INIT;
}

unsigned int fault_visit_nth(const struct fault_visit *visit)
{
	unsigned int nth = 1;

	for (const struct fault_visit *each = visits; each < visit; each++)
		nth += each->site == visit->site &&
		       each->in.actor == visit->in.actor &&
		       each->in.unit == visit->in.unit;
	return nth;
}

static void record_visit(const struct fault_site *site, struct anchor here)
{
	struct fault_visit *visit = &visits[plan.nr_visits];
	struct moment now;

	if (plan.nr_visits == MAX_VISITS)
		return;
	plan.nr_visits++;
	*visit = (struct fault_visit){
		.site = site,
		.in = here,
		.path = sim_call_path(
			here.actor == ACTOR_INIT ? BOOT_PATH_DEPTH : PATH_DEPTH)
	};
	if (plan.recording)
		visit->nth = fault_visit_nth(visit);
	if (fault_watcher) {
		moment_capture(&now);
		fault_watcher(visit, &now.stack);
	}
}

/* A fault that names no actor, or no operation, applies to all of them. */
static bool is_within(struct anchor here, struct anchor range)
{
	return range.actor == ACTOR_NONE ||
	       (range.actor == here.actor &&
		(!range.unit || range.unit == here.unit));
}

static void record_strike(const struct fault_site *site)
{
	trace_add(TRACE_FAULT, NULL, 0, "%s", site->name);
	if (plan.nr_strikes == MAX_STRIKES)
		return;
	past_strikes[plan.nr_strikes].site = site;
	moment_capture(&past_strikes[plan.nr_strikes++].when);
}

bool fault_strikes(const struct fault_site *site)
{
	const struct anchor here = sim_anchor();
	bool strikes = false;

	if (window_of(here.actor) != plan.window)
		return false;
	/* A snapshot keeps those of the boot for later runs. */
	if (!plan.omits_visits || here.actor == ACTOR_INIT)
		record_visit(site, here);

	for (unsigned int i = 0; i < plan.nr_faults; i++) {
		const struct fault *fault = &plan.faults[i];

		if (fault->site != site ||
		    window_of(fault->in.actor) != plan.window)
			continue;
		/*
		 * All actors share the count, so the order of their visits
		 * matters.
		 */
		sim_touch_everything();
		if ((fault->sticky && plan.struck & 1U << i) ||
		    (is_within(here, fault->in) &&
		     ++plan.seen[i] == fault->nth)) {
			plan.struck |= 1U << i;
			strikes = true;
		}
	}
	plan.struck_in_window |= strikes;
	if (strikes)
		record_strike(site);
	return strikes;
}

/* How many of @count earlier visits count towards @fault. */
static unsigned int visits_towards(const struct fault *fault,
				   const struct fault_visit *earlier,
				   unsigned int count)
{
	unsigned int seen = 0;

	while (fault->in.actor == ACTOR_INIT && count--)
		seen += earlier[count].site == fault->site &&
			is_within(earlier[count].in, fault->in);
	return seen;
}

bool faults_skip(const struct fault_visit *skipped, unsigned int count)
{
	unsigned int seen[PROGRAM_MAX_FAULTS];

	for (unsigned int i = 0; i < plan.nr_faults; i++) {
		seen[i] = visits_towards(&plan.faults[i], skipped, count);
		if (seen[i] >= plan.faults[i].nth)
			return false;
	}
	memcpy(plan.seen, seen, plan.nr_faults * sizeof(*seen));
	if (plan.recording) {
		memcpy(visits, skipped, count * sizeof(*visits));
		plan.nr_visits = count;
	}
	return true;
}

void faults_record_visits(bool record)
{
	plan.recording = record;
}

uint32_t faults_struck(void)
{
	return plan.struck;
}

bool faults_struck_at(const char *sites)
{
	for (unsigned int i = 0; i < plan.nr_faults; i++)
		if (plan.struck & 1U << i &&
		    !fnmatch(sites, plan.faults[i].site->name, FNM_EXTMATCH))
			return true;
	return false;
}

const struct fault_strike *faults_strikes(unsigned int *nr_strikes)
{
	*nr_strikes = plan.nr_strikes;
	return past_strikes;
}

const struct fault_visit *faults_visits(unsigned int *nr_visits)
{
	*nr_visits = plan.nr_visits;
	return visits;
}
