/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * A trial runs one program under many schedules and fault positions on one build,
 * and counts what it finds. `cqfuzz review` compares trials on two trees. They are
 * measured in runs, so that a busy machine cannot change a verdict.
 *
 * The front end asks for trials with the engine's command "review" and these
 * environment variables. The answer has a list "trials", with these members:
 *   file, runs, blind_runs  A blind run owes nothing to the file's own schedule.
 *   seen                    For each finding: kind, signature, bug (the name in the
 *                           known list, or null), statements, hits and blind_hits.
 */
#ifndef CQFUZZ_COMMAND_TRIAL_H
#define CQFUZZ_COMMAND_TRIAL_H

#include <string.h>

#define TRIAL_RUNS "CQFUZZ_TRIAL_RUNS"
/* This has the number of an enum trial_goal. */
#define TRIAL_GOAL "CQFUZZ_TRIAL_GOAL"

enum trial_goal {
	/* Go on, to learn how often the file's finding comes, and with what else. */
	TRIAL_COUNT,
	/* Stop when the file's signature comes as a new finding, or as any. */
	TRIAL_UNTIL_NEW,
	TRIAL_UNTIL_ANY,
};

/* The reasons of one known bug start with the same "name:". */
static inline int bug_name_length(const char *reason)
{
	return (int)strcspn(reason, ":");
}

#endif
