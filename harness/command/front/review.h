/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * A review is one `cqfuzz review`. It has a campaign on each side of a series of
 * patches, and a judgement on each thing that they found. A finding is blamed on
 * the series, or credited to it, only after its program has been searched on the
 * other side: that one campaign missed what the other met proves nothing.
 */
#ifndef CQFUZZ_COMMAND_FRONT_REVIEW_H
#define CQFUZZ_COMMAND_FRONT_REVIEW_H

#include "command/front/campaign.h"
#include "command/front/trial.h"

enum origin {
	ORIGIN_INTRODUCED,
	ORIGIN_FIXED,
	ORIGIN_PREEXISTING,
	NR_ORIGINS,
};

struct judgement {
	struct found *found;
	/* It was found on this side, by this campaign. */
	enum side side;
	const struct campaign *campaign;
	/* This is the review's own. */
	const char *diff;
	enum origin origin;
	/* This sentence says how the origin was decided. */
	const char *evidence;
	/* This is the clearest symptom of the same bug, which may be this one. */
	const struct judgement *leader;

	/* The program was searched on its own side, and this often on the other. */
	struct trial control;
	unsigned int other_runs;
	/* Were the bug on the other side, those runs would have met it many times. */
	bool is_conclusive;

	/* For what a series introduces, this counts its patches from 1. */
	unsigned int patch;
	/* It may also be one of those before, from this one on, which do not build. */
	unsigned int first_suspect;
};

struct review {
	/* With --commits, these name a checkout and a mailbox in place of the range. */
	struct options options[NR_SIDES];
	const struct options *given;
	struct campaign campaigns[NR_SIDES];
	/* This is the unpatched code as review_twin() builds it. */
	struct code twin;
	struct build twin_builds[NR_SANITIZERS];
	/* These are the names of the patches, and the files with their diffs. */
	struct strings patches, diffs;
	/* This is the text of their net change. */
	const char *diff;
	/* The fuzz targets to start, and the name by which their engine is built. */
	struct strings targets;
	const char *engine;

	/* If there was no search, this sentence says why. */
	const char *skipped;
	bool is_untested;
	/* Some finding could not be judged, so a clean result would prove nothing. */
	bool broken;

	struct judgement **judgements;
	unsigned int nr_judgements;
};

static inline enum side other_side(enum side side)
{
	return side == SIDE_AFTER ? SIDE_BEFORE : SIDE_AFTER;
}

static inline const char *judged_file(const struct judgement *judgement)
{
	return judgement->found->shrunk ?: judgement->found->original;
}

/* review_search.c: chooses @targets and @engine by the files that are changed. */
void review_choose_targets(struct review *review);
/* Builds one side for one sanitizer, unless that has been done. */
void review_build(struct review *review, enum side side,
		  enum sanitizer sanitizer);
/*
 * Returns the unpatched code, with line counters in the same files as the patched code
 * has. A counter keeps a read that the compiler would drop, such as one for a debug
 * message, and the series must not be blamed if that read races.
 */
const struct build *review_twin(struct review *review,
				enum sanitizer sanitizer);
void review_search(struct review *review, enum side side, double seconds);

/* review_origin.c: judges what the campaign on @side has found. */
void review_judge(struct review *review, enum side side);
/* Corrects the judgements by what both campaigns met, and groups them. */
void review_reconcile(struct review *review);
/* Returns whether @trial, which was made on other code, has the same bug. */
bool judgement_recurs(const struct judgement *judgement,
		      const struct trial *trial);
/* Returns the goal for such a trial. */
enum trial_goal judgement_goal(const struct judgement *judgement);

/* review_group.c: returns whether both are symptoms of one bug. */
bool is_same_bug(const struct judgement *one, const struct judgement *other);
/* Returns the functions that @signature names. */
struct strings signature_functions(const char *signature);
/* Returns the name of a known finding's bug, or NULL. */
const char *found_bug(const struct found *found);
/* A finding with a lower rank shows its bug more clearly. */
unsigned int found_rank(const struct found *found);

/* review_culprit.c: finds the patch that introduces each such finding. */
void review_find_culprits(struct review *review);

/* review_screen.c: prints the answer that a person reads. */
void review_print(FILE *out, const struct review *review);
/* Returns how many bugs of @class have this @origin. */
unsigned int review_count(const struct review *review, enum found_class class,
			  enum origin origin);
/* Returns the command to run next, or NULL. */
const char *review_next_command(const struct review *review);

/* review_json.c: returns a new reference. */
json_t *review_json(const struct review *review);

/* review_page.c: writes HTML from the @screen and the @answer of review_json(). */
void review_write_page(FILE *out, const char *screen, const json_t *answer);

#endif
