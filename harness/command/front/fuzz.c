// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* cqfuzz fuzz: builds the targets, sets out the workers, and runs the campaign. */
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#include "command/front/campaign.h"
#include "command/front/commands.h"
#include "command/front/places.h"
#include "command/front/process.h"
#include "command/front/subsystems.h"
#include "command/verdict.h"

static uint32_t choose_seed(const struct options *options)
{
	uint32_t seed = options->seed.value;

	if (!options->seed.given && getrandom(&seed, sizeof(seed), 0) < 0)
		die_errno("cannot choose a seed");
	return seed;
}

static const char *writable_folder(const char *path)
{
	if (!make_folders(path) || access(path, W_OK))
		die_errno("cannot write to %s (--out can name another folder)",
			  path);
	return realpath(path, NULL);
}

/* A process that is killed as it adds an input leaves a file with nothing in it. */
static const char *corpus_folder(const char *path)
{
	const char *folder = writable_folder(path);
	struct strings files = folder_list(folder);

	for (unsigned int i = 0; i < files.count; i++) {
		char *file = format("%s/%s", folder, files.items[i]);
		struct stat status;

		if (!stat(file, &status) && !status.st_size)
			unlink(file);
		free(file);
	}
	return folder;
}

static bool has_worker(const struct campaign *campaign, const char *target)
{
	for (unsigned int i = 0; i < campaign->nr_workers; i++)
		if (!strcmp(campaign->workers[i].target, target))
			return true;
	return false;
}

/* Both sanitizers share a target's corpus, as do other campaigns in this folder. */
static void add_worker(struct campaign *campaign, const char *target,
		       enum sanitizer sanitizer)
{
	const struct options *options = campaign->options;
	const char *home = options->no_corpus ? scratch_folder() :
						campaign->out;
	const char *seeds = format("%s/corpus/seeds/%s", sources_folder(),
				   target);
	struct strings folders = { 0 };

	if (!options->no_corpus && is_folder(seeds))
		strings_add(&folders, seeds);
	campaign->workers[campaign->nr_workers] = (struct worker){
		.target = target,
		.sanitizer = sanitizer,
		.build = &campaign->builds[sanitizer],
		.corpus = corpus_folder(format("%s/corpus/%s", home, target)),
		.seeds = folders,
		.shuffles_seeds = has_worker(campaign, target),
		.known = campaign->code.known,
		.keep_going = options->keep_going,
	};
	campaign->nr_workers++;
}

static bool is_wanted(const struct campaign *campaign, const char *target,
		      enum sanitizer sanitizer)
{
	return sanitizer_chosen(campaign->options, sanitizer) &&
	       !(sanitizer == SANITIZER_THREAD &&
		 campaign->ignores_unmarked_races &&
		 subsystems_are_unmarked(target));
}

/* Each target and sanitizer gets as many workers, enough to fill all jobs. */
void campaign_add_workers(struct campaign *campaign,
			  const struct strings *targets)
{
	campaign->workers =
		allocate(campaign->jobs + targets->count * NR_SANITIZERS,
			 sizeof(*campaign->workers));
	while (campaign->nr_workers < campaign->jobs)
		for (unsigned int i = 0; i < targets->count; i++)
			for (enum sanitizer each = 0; each < NR_SANITIZERS;
			     each++)
				if (is_wanted(campaign, targets->items[i],
					      each))
					add_worker(campaign, targets->items[i],
						   each);
}

static void announce(const struct campaign *campaign,
		     const struct strings *targets)
{
	enum sanitizer sanitizer = campaign->options->sanitizer;

	say("fuzzing %s for %g s", code_describe(&campaign->code),
	    campaign->time_limit);
	say("targets: %s; sanitizer: %s; jobs: %u; seed: %u",
	    strings_join(targets, ", "),
	    sanitizer == SANITIZER_ANY ? "address, thread" :
					 sanitizer_name(sanitizer),
	    campaign->jobs, campaign->seed);
}

void campaign_open(struct campaign *campaign, const struct options *options)
{
	campaign->options = options;
	campaign->out = options->out ?: DEFAULT_OUT;
	campaign->seed = choose_seed(options);
	campaign->jobs = options->jobs.given ? options->jobs.value :
					       processor_count();
	campaign->time_limit = options->time > 0 ? options->time :
						   DEFAULT_SECONDS;
	code_open(&campaign->code, options);
	writable_folder(campaign->out);
}

/* A search that names no target keeps to those that the reference core has too. */
static struct strings targets_to_search(const struct options *options)
{
	const struct strings chosen = chosen_targets(options);
	struct strings kept = { 0 };

	for (unsigned int i = 0; i < chosen.count; i++)
		if (options->nr_operands ||
		    strcmp(chosen.items[i], "device") != 0)
			strings_add(&kept, chosen.items[i]);
	return kept;
}

/* Says which targets go without ThreadSanitizer. If all do, it is not even built. */
static const struct options *choose_sanitizers(const struct options *given,
					       const struct strings *targets)
{
	static struct options options;
	struct strings unmarked = { 0 };

	if (given->sanitizer != SANITIZER_ANY)
		return given;
	for (unsigned int i = 0; i < targets->count; i++)
		if (subsystems_are_unmarked(targets->items[i]))
			strings_add(&unmarked, targets->items[i]);
	if (unmarked.count)
		say("not looking for data races in %s, where there are many; --sanitizer thread does",
		    strings_join(&unmarked, " and "));
	if (unmarked.count < targets->count)
		return given;
	options = *given;
	options.sanitizer = SANITIZER_ADDRESS;
	return &options;
}

enum exit_code command_fuzz(const struct options *given)
{
	static struct campaign campaign;
	struct strings targets = targets_to_search(given);
	const struct options *options = choose_sanitizers(given, &targets);
	struct strings binaries = build_names(&targets);
	struct strings subsystems = { 0 };

	campaign_open(&campaign, options);
	campaign.ignores_unmarked_races = given->sanitizer == SANITIZER_ANY;
	for (unsigned int i = 0; i < targets.count; i++)
		subsystems_add_target(&subsystems, targets.items[i]);
	strings_add(&binaries, subsystems_engine(subsystems));
	for (enum sanitizer each = 0; each < NR_SANITIZERS; each++) {
		if (!sanitizer_chosen(options, each))
			continue;
		build_make(&campaign.builds[each], &campaign.code, each,
			   binaries.items);
		changed_lines_watch(&campaign.builds[each]);
	}
	campaign_add_workers(&campaign, &targets);

	announce(&campaign, &targets);
	campaign_search(&campaign);
	campaign.changed_lines = changed_lines_measure(campaign.builds);
	campaign_present(&campaign);
	if (options->json)
		campaign_print_json(&campaign);
	remove_tree(scratch_folder());
	if (campaign_count(&campaign, FOUND_NEW))
		return EXIT_FINDING;
	if (campaign.broken)
		return EXIT_USAGE;
	return campaign_count(&campaign, FOUND_GAP) ? EXIT_HARNESS_GAP :
						      EXIT_CLEAN;
}
