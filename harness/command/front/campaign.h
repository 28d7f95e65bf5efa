/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * A campaign is one `cqfuzz fuzz`: its workers, and what they have found. A
 * finding is saved as soon as a worker reports it, so a campaign that is killed
 * loses none.
 */
#ifndef CQFUZZ_COMMAND_FRONT_CAMPAIGN_H
#define CQFUZZ_COMMAND_FRONT_CAMPAIGN_H

#include "command/front/changed_lines.h"
#include "command/front/worker.h"

#define DEFAULT_SECONDS 60
#define DEFAULT_OUT "cqfuzz-out"

enum found_class {
	FOUND_NEW,
	FOUND_KNOWN,
	/* The run needed something that cqfuzz lacks, which is no bug in the code. */
	FOUND_GAP,
};

/* This stands for all the findings of one class with one signature. */
struct found {
	enum found_class class;
	const char *kind, *signature, *message;
	/* This comes from the known list, and is NULL for a new finding. */
	const char *reason;
	/* This worker met it first, after this much search time. */
	const struct worker *worker;
	double seconds;
	uint64_t count;
	/* A path is NULL if the program could not be saved, or was not shrunk. */
	const char *original, *shrunk;
	/* It ended its process, so the engine could not shrink or explain it. */
	bool fatal;
	/* This symptom of the same bug stands for all. It may be this one. */
	struct found *clearest;
};

struct campaign {
	const struct options *options;
	/*
	 * In code that does not mark its races, a search for them ends at once, at one that
	 * nobody has judged. A review does look, since it compares with the code before.
	 */
	bool ignores_unmarked_races;
	struct code code;
	struct build builds[NR_SANITIZERS];
	const char *out;
	uint32_t seed;
	unsigned int jobs;
	double time_limit;
	/* A review says nothing of a finding until it knows its origin. */
	bool quiet;

	struct worker *workers;
	unsigned int nr_workers;
	unsigned int nr_started;
	/* The search began then, by monotonic_seconds(), and has run this long. */
	double began, seconds;
	bool interrupted;
	/* Some target could not be run, so a clean result would prove nothing. */
	bool broken;

	struct found *found;
	unsigned int nr_found;
	/* This is filled in once the search is over. */
	struct changed_lines changed_lines;
};

/* fuzz.c: takes the settings from @options, and opens the code. It may exit. */
void campaign_open(struct campaign *campaign, const struct options *options);
void campaign_add_workers(struct campaign *campaign,
			  const struct strings *targets);

/* supervise.c: runs the workers until the time is up, or a new finding. */
void campaign_search(struct campaign *campaign);

/* collect.c: takes what is new in @worker's log, and saves it. */
void campaign_collect(struct campaign *campaign, struct worker *worker);
/* Makes a finding of the input with which @worker's process came to its end. */
void campaign_collect_fatal(struct campaign *campaign,
			    const struct worker *worker, const char *kind,
			    const char *message);
unsigned int campaign_count(const struct campaign *campaign,
			    enum found_class class);
uint64_t campaign_executions(const struct campaign *campaign);

/*
 * group.c: sets @clearest in all that was found, once the search is over. It
 * replays the new findings, and needs "engine" in the campaign's builds for that.
 */
void campaign_group(struct campaign *campaign);
/* Returns the name that all symptoms of one bug share, for findings[].group. */
const char *found_group(const struct found *found);
unsigned int campaign_count_groups(const struct campaign *campaign,
				   enum found_class class);

/* status.c: shows progress on stderr. Clear it before printing anything else. */
void status_update(const struct campaign *campaign);
void status_clear(void);

/* present.c: groups, then shrinks and explains each new bug once, and sums up. */
void campaign_present(struct campaign *campaign);

/* Returns a remark if loading the corpus took most of the time, or else NULL. */
const char *campaign_loading_note(const struct campaign *campaign);

/* summary.c: prints the object for --json. */
void campaign_print_json(const struct campaign *campaign);

#endif
