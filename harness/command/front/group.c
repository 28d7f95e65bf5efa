// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * One cause, one finding. The engine replays each new finding and says what it
 * shows (report/evidence.h). Findings that agree make a group, and any other,
 * such as one that cannot be replayed, stays a group of its own.
 */
#include <unistd.h>

#include "command/front/campaign.h"
#include "command/front/process.h"

/* This is what is known of the finding with the same index. */
struct symptom {
	json_t *evidence;
	/* Following these leads to one symptom that stands for the group. */
	unsigned int joined;
};

/* Replays all that one build has found in one process, as symbols are slow to load. */
static void gather(const struct campaign *campaign, const struct build *build,
		   struct symptom *symptoms)
{
	struct strings files = { 0 };
	struct process process;
	json_t *answers, *answer;
	char *output;
	size_t index;

	for (unsigned int i = 0; i < campaign->nr_found; i++)
		if (campaign->found[i].class == FOUND_NEW &&
		    campaign->found[i].worker->build == build &&
		    campaign->found[i].original && !campaign->found[i].fatal)
			strings_add(&files, campaign->found[i].original);
	if (!files.count)
		return;
	process = build_engine(build, STRINGS("run", "--evidence", "--json"),
			       files.items);
	process.errors = memory_file("", 0);
	process_capture(process, false, &output);
	close(process.errors);

	answers = json_object_get(json_loads(output, 0, NULL), "evidence");
	json_array_foreach(answers, index, answer)
		for (unsigned int i = 0; i < campaign->nr_found; i++)
			if (json_equal(json_text(campaign->found[i].original),
				       json_object_get(answer, "file")))
				symptoms[i].evidence = answer;
}

static bool explains(const struct symptom *a, const struct symptom *b)
{
	json_t *cause, *fit;
	size_t i, j;

	json_array_foreach(json_object_get(a->evidence, "causes"), i, cause)
		json_array_foreach(json_object_get(b->evidence, "fits"), j, fit)
			if (json_equal(cause, fit))
				return true;
	return false;
}

static unsigned int group_of(const struct symptom *symptoms, unsigned int index)
{
	while (symptoms[index].joined != index)
		index = symptoms[index].joined;
	return index;
}

/* The earlier a kind is here, the more of the story its diagram tells. */
static unsigned int rank_of(const char *kind)
{
	static const char *const kinds[] = {
		"use-after-free",    "double-free",
		"free-while-queued", NULL /* Any other kind. */,
		"data-race",	     "memory-leak",
		"warning",
	};
	unsigned int other = 0;

	for (unsigned int i = 0; i < COUNT_OF(kinds); i++) {
		if (!kinds[i])
			other = i;
		else if (!strcmp(kinds[i], kind))
			return i;
	}
	return other;
}

static bool is_clearer(const struct found *a, const struct found *b)
{
	if (rank_of(a->kind) != rank_of(b->kind))
		return rank_of(a->kind) < rank_of(b->kind);
	/* The signature does not depend on luck, so an alert keeps its name. */
	if (strlen(a->signature) != strlen(b->signature))
		return strlen(a->signature) < strlen(b->signature);
	return strcmp(a->signature, b->signature) < 0;
}

static bool are_one_bug(const struct campaign *campaign,
			const struct symptom *symptoms, unsigned int a,
			unsigned int b)
{
	const char *reason = campaign->found[a].reason;

	if (reason)
		return !strcmp(reason, campaign->found[b].reason ?: "");
	return explains(&symptoms[a], &symptoms[b]);
}

void campaign_group(struct campaign *campaign)
{
	const unsigned int count = campaign->nr_found;
	struct symptom *symptoms = allocate(count + 1, sizeof(*symptoms));
	struct found *found = campaign->found;

	for (unsigned int i = 0; i < count; i++)
		symptoms[i].joined = i;
	if (campaign_count(campaign, FOUND_NEW) > 1 && !campaign->code.threads)
		for (enum sanitizer each = 0; each < NR_SANITIZERS; each++)
			gather(campaign, &campaign->builds[each], symptoms);

	for (unsigned int i = 0; i < count; i++) {
		for (unsigned int j = 0; j < count; j++) {
			const unsigned int a = group_of(symptoms, i),
					   b = group_of(symptoms, j);

			if (a == b || !are_one_bug(campaign, symptoms, i, j))
				continue;
			if (is_clearer(&found[a], &found[b]))
				symptoms[b].joined = a;
			else
				symptoms[a].joined = b;
		}
	}
	for (unsigned int i = 0; i < count; i++)
		found[i].clearest = &found[group_of(symptoms, i)];
	free(symptoms);
}

const char *found_group(const struct found *found)
{
	/* One signature can be met both as known and as new. */
	return format("%s%s", found->reason ? "known:" : "",
		      found->clearest->signature);
}

unsigned int campaign_count_groups(const struct campaign *campaign,
				   enum found_class class)
{
	unsigned int count = 0;

	for (unsigned int i = 0; i < campaign->nr_found; i++)
		count += campaign->found[i].class == class &&
			 campaign->found[i].clearest == &campaign->found[i];
	return count;
}
