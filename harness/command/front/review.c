// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* cqfuzz review: searches a tree with a series of patches and without it. */
#include <fcntl.h>
#include <fnmatch.h>
#include <sys/file.h>
#include <unistd.h>

#include "command/ending.h"
#include "command/front/commands.h"
#include "command/front/places.h"
#include "command/front/review.h"
#include "command/front/same_code.h"
#include "command/verdict.h"

/* The patched side gets this share of --time. The other gets at least its own. */
#define SHARE_AFTER 0.55
#define SHARE_BEFORE 0.3

static void check_usage(const struct options *options)
{
	if (!options->commits == !options->patches.count)
		die(EXIT_USAGE,
		    "review takes either --patch FILE... or --commits A..B\nTry 'cqfuzz review --help'.");
	if (options->commits && !options->linux_tree)
		die(EXIT_USAGE, "--commits needs the repository: --linux DIR");
}

/* The script moves the checkout to another commit, so one review has it at a time. */
static void lock_checkouts(const char *folder)
{
	const int fd = make_folders(folder) ?
			       open(format("%s/.lock", folder),
				    O_RDWR | O_CREAT | O_CLOEXEC, 0666) :
			       -1;

	if (fd >= 0 && flock(fd, LOCK_EX | LOCK_NB))
		say("waiting for another review of commits");
	if (fd < 0 || flock(fd, LOCK_EX))
		die_errno("cannot lock %s", folder);
}

static void take_commits(struct options *options)
{
	const char *checkouts = format("%s/checkouts", cache_folder());
	const char *mailbox = format("%s/commits.mbox",
				     options->out ?: DEFAULT_OUT);

	lock_checkouts(checkouts);
	options->linux_tree = process_ask((struct process){
		.argv = STRINGS(script_path("commits.sh"), options->linux_tree,
				options->commits, checkouts, mailbox),
		.if_slow =
			"checking out the commit that the range starts from" });
	strings_add(&options->patches, mailbox);
}

static void list_patches(struct review *review)
{
	const char *folder = format("%s/applied",
				    review->campaigns[SIDE_AFTER].code.series);
	const struct strings names = folder_list(folder);

	for (unsigned int i = 0; i < names.count; i++) {
		const char *path = format("%s/%s", folder, names.items[i]);
		char *text;

		if (!fnmatch("*.diff", path, 0)) {
			strings_add(&review->diffs, path);
			continue;
		}
		text = file_text(path);
		strings_add(&review->patches, printable(strsep(&text, "\n")));
	}
}

static void open_sides(struct review *review, const struct options *given)
{
	struct options *after = &review->options[SIDE_AFTER];
	struct options *before = &review->options[SIDE_BEFORE];
	struct campaign *patched = &review->campaigns[SIDE_AFTER];

	review->given = given;
	*after = *given;
	after->keep_going = after->no_corpus = true;
	after->nr_operands = 0;
	if (given->commits)
		take_commits(after);
	campaign_open(patched, after);
	list_patches(review);

	*before = *after;
	before->patches = (struct strings){ 0 };
	before->out = format("%s/base", patched->out);
	before->seed = (struct option_number){ true, patched->seed };
	/* The list may have come from a pipe, which cannot be read again. */
	before->known = after->known ? patched->code.known : NULL;
	campaign_open(&review->campaigns[SIDE_BEFORE], before);
}

static bool changes_code(const struct code *code, const char *path)
{
	return fnmatch("*.[ch]", path, 0) ||
	       !is_same_code(changed_file_text(code->series, SIDE_BEFORE, path),
			     changed_file_text(code->series, SIDE_AFTER, path));
}

/* One build shows which of the changed files are compiled, and that they do compile. */
static void see_if_worth_searching(struct review *review)
{
	struct campaign *patched = &review->campaigns[SIDE_AFTER];
	const enum sanitizer sanitizer = review->given->sanitizer;
	struct changed_lines lines;
	bool any_built = false, any_code = false;

	review_build(review, SIDE_AFTER,
		     sanitizer == SANITIZER_ANY ? SANITIZER_ADDRESS :
						  sanitizer);
	review->diff = changes_text(patched->code.series);
	lines = changed_lines_measure(patched->builds);
	for (unsigned int i = 0; i < lines.nr_files; i++) {
		const struct changed_file *file = &lines.files[i];
		const bool is_code = changes_code(&patched->code, file->path);

		if (file->is_built && is_code)
			return;
		any_built |= file->is_built;
		any_code |= is_code;
	}
	review->is_untested = any_code || (lines.nr_files && !any_built);
	if (review->is_untested) {
		review->skipped =
			"Nothing was tested: the series changes no code that cqfuzz builds.";
		patched->changed_lines = lines;
	} else {
		review->skipped =
			"The series changes only comments and layout, so there is nothing to search.";
	}
}

static bool is_cut_short(const struct campaign *campaign)
{
	return campaign->interrupted || campaign->broken || stop_signal;
}

static void search_both_sides(struct review *review)
{
	struct campaign *patched = &review->campaigns[SIDE_AFTER];
	const double seconds = patched->time_limit;
	double began, left;

	for (enum sanitizer each = 0; each < NR_SANITIZERS; each++) {
		if (!sanitizer_chosen(review->given, each))
			continue;
		review_build(review, SIDE_AFTER, each);
		review_build(review, SIDE_BEFORE, each);
	}
	say("searching for %g s, with the series and without; seed: %u",
	    seconds, patched->seed);
	began = monotonic_seconds();
	review_search(review, SIDE_AFTER, seconds * SHARE_AFTER);
	review_judge(review, SIDE_AFTER);
	left = began + seconds - monotonic_seconds();
	if (!is_cut_short(patched)) {
		review_search(review, SIDE_BEFORE,
			      left > seconds * SHARE_BEFORE ?
				      left :
				      seconds * SHARE_BEFORE);
		review_judge(review, SIDE_BEFORE);
	}
	review_reconcile(review);
	review_find_culprits(review);
	patched->changed_lines = changed_lines_measure(patched->builds);
	review->broken |= patched->broken ||
			  review->campaigns[SIDE_BEFORE].broken;
}

static void save_answer(const struct review *review, const json_t *answer)
{
	const char *out = review->campaigns[SIDE_AFTER].out;
	const char *screen = format("%s/review.txt", out);
	FILE *text = fopen(screen, "we"), *page = NULL;

	if (text)
		review_print(text, review);
	if (text && !fclose(text))
		page = fopen(format("%s/review.html", out), "we");
	if (page)
		review_write_page(page, file_text(screen), answer);
	if (!page || fclose(page) ||
	    json_dump_file(answer, format("%s/review.json", out),
			   JSON_INDENT(2) | JSON_REAL_PRECISION(6)))
		say("cannot save the answer in %s: %m", out);
}

static enum exit_code verdict_of(const struct review *review)
{
	if (review_count(review, FOUND_NEW, ORIGIN_INTRODUCED) ||
	    review_count(review, FOUND_KNOWN, ORIGIN_INTRODUCED))
		return EXIT_FINDING;
	if (review->broken)
		return EXIT_USAGE;
	if (review_count(review, FOUND_GAP, ORIGIN_INTRODUCED))
		return EXIT_HARNESS_GAP;
	return review->is_untested ? EXIT_NO_BUILD : EXIT_CLEAN;
}

enum exit_code command_review(const struct options *options)
{
	static struct review review;
	json_t *answer;

	check_usage(options);
	open_sides(&review, options);
	review_choose_targets(&review);
	see_if_worth_searching(&review);
	if (!review.skipped)
		search_both_sides(&review);

	answer = review_json(&review);
	save_answer(&review, answer);
	review_print(options->json ? stderr : stdout, &review);
	if (options->json)
		json_print(answer);
	json_decref(answer);
	remove_tree(scratch_folder());
	return verdict_of(&review);
}
