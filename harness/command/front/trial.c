// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "command/front/trial.h"

#include <unistd.h>

#include "base/json.h"

static void read_trial(struct trial *trial, json_t *answer)
{
	json_t *seen = NULL, *each;
	size_t i;

	json_unpack(answer, "{si si so}", "runs", &trial->runs, "blind_runs",
		    &trial->blind_runs, "seen", &seen);
	trial->nr_sightings = json_array_size(seen);
	trial->sightings = allocate(trial->nr_sightings + 1,
				    sizeof(*trial->sightings));
	json_array_foreach(seen, i, each) {
		struct sighting *sighting = &trial->sightings[i];

		json_unpack(each, "{ss ss si si}", "kind", &sighting->kind,
			    "signature", &sighting->signature, "hits",
			    &sighting->hits, "blind_hits",
			    &sighting->blind_hits);
		sighting->bug = json_string_value(json_object_get(each, "bug"));
		sighting->statements =
			json_dumps(json_object_get(each, "statements"), 0);
	}
}

struct trial *trials_run(const struct build *build, enum trial_goal goal,
			 unsigned int runs, const struct strings *files)
{
	struct trial *trials = allocate(files->count + 1, sizeof(*trials));
	struct strings environment = { 0 };
	struct process process;
	json_t *answers, *answer;
	char *output;
	size_t at;

	if (!files->count)
		return trials;
	process = build_engine(build, STRINGS("review", "--json"),
			       files->items);
	strings_add_all(&environment, process.environment);
	strings_add_all(&environment, STRINGS(format(TRIAL_RUNS "=%u", runs),
					      format(TRIAL_GOAL "=%d", goal)));
	process.environment = environment.items;
	process.errors = memory_file("", 0);
	if (process_capture(process, false, &output))
		fputs(read_whole(process.errors), stderr);
	close(process.errors);

	/* A file that the engine could not read has no answer. */
	answers = json_object_get(json_loads(output, 0, NULL), "trials");
	json_array_foreach(answers, at, answer)
		for (unsigned int i = 0; i < files->count; i++)
			if (json_equal(json_object_get(answer, "file"),
				       json_text(files->items[i])))
				read_trial(&trials[i], answer);
	return trials;
}

struct trial trial_run(const struct build *build, enum trial_goal goal,
		       unsigned int runs, const char *file)
{
	struct strings files = { 0 };

	strings_add(&files, file);
	return *trials_run(build, goal, runs, &files);
}

const struct sighting *trial_find(const struct trial *trial,
				  const char *signature, const char *bug)
{
	for (unsigned int i = 0; i < trial->nr_sightings; i++) {
		const struct sighting *each = &trial->sightings[i];

		if (!strcmp(each->signature, signature) &&
		    !strcmp(each->bug ?: "", bug ?: ""))
			return each;
	}
	return NULL;
}
