// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* What a review builds, where its searches start, and what they steer towards. */
#include "command/front/places.h"
#include "command/front/review.h"
#include "search/focus_file.h"

/* Every binary has all targets, so this one searches all that need no subsystem. */
#define GENERAL_TARGET "all"

void review_choose_targets(struct review *review)
{
	const struct code *code = &review->campaigns[SIDE_AFTER].code;
	char *rest = process_ask((struct process){
		.argv = STRINGS(script_path("targets.sh"), code->series,
				code->tree ?: "") });

	review->engine = strsep(&rest, "\n");
	while (rest)
		strings_add(&review->targets, strsep(&rest, "\n"));
	if (review->given->modules.count)
		strings_add(&review->targets, "module");
}

void review_build(struct review *review, enum side side,
		  enum sanitizer sanitizer)
{
	struct campaign *campaign = &review->campaigns[side];
	struct strings names = build_names(&review->targets);

	if (campaign->builds[sanitizer].root)
		return;
	strings_add(&names, review->engine);
	build_make(&campaign->builds[sanitizer], &campaign->code, sanitizer,
		   names.items);
	changed_lines_watch(&campaign->builds[sanitizer]);
}

const struct build *review_twin(struct review *review, enum sanitizer sanitizer)
{
	struct build *build = &review->twin_builds[sanitizer];
	struct code *twin = &review->twin;

	if (!twin->home) {
		*twin = review->campaigns[SIDE_BEFORE].code;
		twin->scratch = format("%s/twin", scratch_folder());
		twin->series = format("%s/series", twin->scratch);
		process_ask((struct process){
			.argv = STRINGS(
				script_path("twin.sh"),
				review->campaigns[SIDE_AFTER].code.series,
				twin->series) });
	}
	if (!build->root)
		build_make(build, twin, sanitizer, STRINGS(review->engine));
	return build;
}

/* Returns the targets whose programs the binary of @target is to search. */
static struct strings targets_within(const struct review *review,
				     const char *target)
{
	struct options plain = review->options[SIDE_AFTER];
	struct strings targets = { 0 };

	plain.modules.count = 0;
	if (strcmp(target, GENERAL_TARGET) != 0)
		strings_add(&targets, target);
	else
		targets = chosen_targets(&plain);
	return targets;
}

static void write_functions(FILE *out, const struct changed_file *file)
{
	for (unsigned int at = 1; at <= file->nr_lines; at++) {
		const struct source_line *line = &file->lines[at];

		if (!line->function || !(line->follows_deletion ||
					 (line->is_added && line->has_words)))
			continue;
		while (at < file->nr_lines &&
		       file->lines[at].function == line->function)
			at++;
		fprintf(out, FOCUS_LINES "%u %u %s\n", line->function, at,
			file->path);
	}
}

static const char *write_focus(const struct review *review, enum side side,
			       const struct strings *targets,
			       unsigned int worker)
{
	const char *path = format("%s/focus-%u",
				  review->campaigns[side].code.scratch, worker);
	FILE *out = fopen(path, "we");
	unsigned int nr_files;
	const struct changed_file *files = changed_files_read(
		review->campaigns[SIDE_AFTER].code.series, side, &nr_files);

	if (!out)
		die_errno("cannot write %s", path);
	for (unsigned int i = 0; i < targets->count; i++)
		fprintf(out, FOCUS_TARGET "%s\n", targets->items[i]);
	for (unsigned int i = 0; i < nr_files; i++)
		write_functions(out, &files[i]);
	if (fclose(out))
		die_errno("cannot write %s", path);
	return path;
}

static void add_seeds(struct worker *worker, const char *folder)
{
	if (is_folder(folder))
		strings_add(&worker->seeds, folder);
}

/* The second search also starts from the corpus of the first, which is shared. */
void review_search(struct review *review, enum side side, double seconds)
{
	struct campaign *campaign = &review->campaigns[side];
	const char *shipped = format("%s/corpus", sources_folder());

	campaign->time_limit = seconds;
	campaign->quiet = true;
	campaign_add_workers(campaign, &review->targets);
	for (unsigned int i = 0; i < campaign->nr_workers; i++) {
		struct worker *worker = &campaign->workers[i];
		const struct strings targets = targets_within(review,
							      worker->target);

		worker->focus = write_focus(review, side, &targets, i);
		for (unsigned int j = 0; j < targets.count; j++)
			add_seeds(worker, format("%s/seeds/%s", shipped,
						 targets.items[j]));
		/* A series that fixes a known bug should not depend on luck. */
		if (campaign->code.tree)
			add_seeds(worker, format("%s/linux/findings", shipped));
	}
	campaign_search(campaign);
}
