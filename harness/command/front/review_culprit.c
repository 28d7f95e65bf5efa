// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Bisects a series, by searching a finding's program after its first patches. */
#include <unistd.h>

#include "command/ending.h"
#include "command/front/places.h"
#include "command/front/review.h"

struct prefix {
	struct code code;
	struct build builds[NR_SANITIZERS];
	bool is_broken;
};

static void open_prefix(const struct review *review, struct prefix *prefix,
			unsigned int length)
{
	struct options options = review->options[SIDE_BEFORE];
	const char *folder = format("%s/first-%u", scratch_folder(), length);

	if (!make_folders(folder))
		die_errno("cannot make %s", folder);
	for (unsigned int i = 0; i < length; i++)
		if (symlink(review->diffs.items[i],
			    format("%s/%u.diff", folder, i + 1)))
			die_errno("cannot write to %s", folder);
	strings_add(&options.patches, folder);
	code_open(&prefix->code, &options);
}

/* Returns NULL if the first @length patches do not build without the rest. */
static const struct build *build_prefix(const struct review *review,
					struct prefix *prefix,
					unsigned int length,
					enum sanitizer sanitizer)
{
	struct build *build = &prefix->builds[sanitizer];

	if (!prefix->code.home)
		open_prefix(review, prefix, length);
	if (!build->root && !prefix->is_broken)
		prefix->is_broken = !build_try(build, &prefix->code, sanitizer,
					       STRINGS(review->engine));
	return prefix->is_broken ? NULL : build;
}

static void bisect(const struct review *review, struct prefix *prefixes,
		   struct judgement *judgement)
{
	const enum sanitizer sanitizer = judgement->found->worker->sanitizer;
	unsigned int good = 0, bad = review->diffs.count;

	while (bad - good > 1 && !judgement->found->fatal && !stop_signal) {
		const struct build *build = NULL;
		unsigned int length = (good + bad) / 2;
		struct trial trial;

		/* As git bisect does, this steps around what does not build. */
		for (unsigned int left = bad - good - 1; left && !build;
		     left--) {
			build = build_prefix(review, &prefixes[length], length,
					     sanitizer);
			if (!build && ++length == bad)
				length = good + 1;
		}
		if (!build)
			break;
		trial = trial_run(build, judgement_goal(judgement),
				  judgement->other_runs,
				  judged_file(judgement));
		if (!trial.runs || stop_signal)
			break;
		if (judgement_recurs(judgement, &trial))
			bad = length;
		else
			good = length;
	}
	judgement->first_suspect = good + 1;
	judgement->patch = bad;
}

void review_find_culprits(struct review *review)
{
	struct prefix *prefixes = allocate(review->diffs.count,
					   sizeof(*prefixes));

	for (unsigned int i = 0; i < review->nr_judgements; i++) {
		struct judgement *each = review->judgements[i];

		if (each->origin == ORIGIN_INTRODUCED && each->leader == each &&
		    each->found->class != FOUND_GAP)
			bisect(review, prefixes, each);
	}
	free(prefixes);
}
