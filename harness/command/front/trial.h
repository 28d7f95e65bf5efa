/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Has an engine make the trials that command/trial.h describes, and reads them. */
#ifndef CQFUZZ_COMMAND_FRONT_TRIAL_H
#define CQFUZZ_COMMAND_FRONT_TRIAL_H

#include "command/front/build.h"
#include "command/trial.h"

/* This is one finding of a trial, with the number of runs that had it. */
struct sighting {
	const char *kind, *signature;
	/* The known list gives this name. It is NULL for a new finding. */
	const char *bug;
	/* This is the source text at which its parties were. */
	const char *statements;
	unsigned int hits, blind_hits;
};

struct trial {
	/* This is 0 if the engine gave no answer. */
	unsigned int runs;
	unsigned int blind_runs;
	struct sighting *sightings;
	unsigned int nr_sightings;
};

/* Returns a trial for each of @files. They are never freed. */
struct trial *trials_run(const struct build *build, enum trial_goal goal,
			 unsigned int runs, const struct strings *files);
struct trial trial_run(const struct build *build, enum trial_goal goal,
		       unsigned int runs, const char *file);

/* Returns the sighting with this @signature and @bug, or NULL. */
const struct sighting *trial_find(const struct trial *trial,
				  const char *signature, const char *bug);

#endif
