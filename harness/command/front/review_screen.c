// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The answer of a review: one screen of plain text, which can be mailed. */
#include <errno.h>
#include <inttypes.h>

#include "command/front/review.h"

#define MAX_UNEXERCISED 4
#define MAX_FINDINGS 3
#define LONGER_BY 10

static const char *plural(unsigned int count)
{
	return count == 1 ? "" : "s";
}

static bool is_listed(const struct judgement *judgement, enum origin origin)
{
	return judgement->leader == judgement && judgement->origin == origin;
}

unsigned int review_count(const struct review *review, enum found_class class,
			  enum origin origin)
{
	unsigned int count = 0;

	for (unsigned int i = 0; i < review->nr_judgements; i++)
		count += is_listed(review->judgements[i], origin) &&
			 review->judgements[i]->found->class == class;
	return count;
}

static unsigned int count_bugs(const struct review *review, enum origin origin)
{
	return review_count(review, FOUND_NEW, origin) +
	       review_count(review, FOUND_KNOWN, origin);
}

static const char *with_option(const char *command, const char *name,
			       const char *value)
{
	return value ? format("%s --%s %s", command, name, shell_quote(value)) :
		       command;
}

/* The command must work as printed, even where cqfuzz is not in PATH. */
static const char *command_line(const struct options *options,
				const char *words)
{
	const char *command =
		format("%s %s", shell_quote(program_invocation_name), words);

	command = with_option(command, "linux", options->linux_tree);
	for (unsigned int i = 0; i < options->patches.count; i++)
		command = with_option(command, "patch",
				      options->patches.items[i]);
	for (unsigned int i = 0; i < options->modules.count; i++)
		command = with_option(command, "module",
				      options->modules.items[i]);
	return with_option(command, "known", options->known);
}

static const char *command_to_show(const struct review *review,
				   const struct judgement *judgement)
{
	const struct found *found = judgement->found;
	const char *file = judged_file(judgement);
	const char *verb = found->class == FOUND_GAP ? "run" : "explain";

	return command_line(
		&review->options[SIDE_AFTER],
		format("%s %s%s", found->fatal ? "run --lenient" : verb,
		       *file == '-' ? "./" : "", shell_quote(file)));
}

const char *review_next_command(const struct review *review)
{
	const struct judgement *worst = NULL;
	const struct options *given = review->given;

	if (review->skipped)
		return NULL;
	for (unsigned int i = 0; i < review->nr_judgements; i++)
		if (is_listed(review->judgements[i], ORIGIN_INTRODUCED) &&
		    (!worst || worst->found->class == FOUND_GAP))
			worst = review->judgements[i];
	if (worst)
		return command_to_show(review, worst);
	return format("%s --time %g",
		      with_option(command_line(given, "review"), "commits",
				  given->commits),
		      LONGER_BY * (given->time > 0 ? given->time :
						     DEFAULT_SECONDS));
}

static void print_heading(FILE *out, const struct review *review)
{
	const struct campaign *after = &review->campaigns[SIDE_AFTER];
	const struct campaign *before = &review->campaigns[SIDE_BEFORE];
	const char *series = after->code.header.patches[0].name;

	if (review->given->commits)
		series = printable(review->given->commits);
	else if (review->given->patches.count > 1)
		series = format("%s and more", series);
	fprintf(out, "cqfuzz review of %s (%u patch%s) on %s\n", series,
		review->patches.count, review->patches.count == 1 ? "" : "es",
		code_describe(&before->code));
	if (review->skipped)
		return;
	fprintf(out,
		"%" PRIu64 " runs with the series and %" PRIu64
		" without, in %.0f s%s; target%s: %s\n",
		campaign_executions(after), campaign_executions(before),
		after->seconds + before->seconds,
		after->interrupted || before->interrupted ? " (interrupted)" :
							    "",
		plural(review->targets.count),
		strings_join(&review->targets, ", "));
}

static void print_lines(FILE *out, const struct review *review)
{
	const struct changed_lines *lines =
		&review->campaigns[SIDE_AFTER].changed_lines;
	const struct strings *items = &lines->unexercised;

	if (review->skipped)
		fprintf(out, "\n%s\n", review->skipped);
	else if (lines->total)
		fprintf(out, "\nChanged lines: %u of %u ran.%s\n", lines->run,
			lines->total, items->count ? " Not tested:" : "");
	else
		fprintf(out, "\nChanged lines: no statement is added.%s\n",
			items->count ? " Not tested:" : "");
	for (unsigned int i = 0; i < items->count && i < MAX_UNEXERCISED; i++) {
		fprintf(out, "  %s\n", items->items[i]);
		if (*lines->reasons.items[i])
			fprintf(out, "    (%s)\n", lines->reasons.items[i]);
	}
	if (items->count > MAX_UNEXERCISED)
		fprintf(out, "  and %u more, which --json lists\n",
			items->count - MAX_UNEXERCISED);
}

static void print_culprit(FILE *out, const struct review *review,
			  const struct judgement *judgement)
{
	if (!judgement->patch || review->patches.count == 1)
		return;
	if (judgement->first_suspect < judgement->patch)
		fprintf(out, "  By one of patches %u to %u of %u.\n",
			judgement->first_suspect, judgement->patch,
			review->patches.count);
	else
		fprintf(out, "  By patch %u/%u: %s\n", judgement->patch,
			review->patches.count,
			review->patches.items[judgement->patch - 1]);
}

static void print_finding(FILE *out, const struct review *review,
			  const struct judgement *judgement)
{
	const struct found *found = judgement->found;

	if (judgement->origin == ORIGIN_PREEXISTING) {
		fprintf(out, "Preexisting: %s\n", found->signature);
		return;
	}
	fprintf(out, "%s: %s\n  %s\n",
		judgement->origin == ORIGIN_FIXED ? "Fixed" : "INTRODUCED",
		found->signature,
		found->reason ?
			format("This is the known bug %s.", found_bug(found)) :
			found->message);
	print_culprit(out, review, judgement);
	fprintf(out, "  %s\n", judgement->evidence);
}

static void print_findings(FILE *out, const struct review *review,
			   enum origin origin)
{
	unsigned int count = 0;

	for (unsigned int i = 0; i < review->nr_judgements; i++) {
		const struct judgement *each = review->judgements[i];

		if (!is_listed(each, origin) ||
		    each->found->class == FOUND_GAP ||
		    (each->found->reason && origin == ORIGIN_PREEXISTING))
			continue;
		if (!count)
			fputc('\n', out);
		if (++count <= MAX_FINDINGS)
			print_finding(out, review, each);
	}
	if (count > MAX_FINDINGS)
		fprintf(out, "And %u more, which --json lists.\n",
			count - MAX_FINDINGS);
}

static void print_known(FILE *out, const struct review *review)
{
	const unsigned int count = review_count(review, FOUND_KNOWN,
						ORIGIN_PREEXISTING);

	if (count)
		fprintf(out, "Known: %u bug%s that the series leaves alone%s\n",
			count, plural(count),
			review->given->show_known ?
				":" :
				"; --show-known names them.");
	for (unsigned int i = 0;
	     review->given->show_known && i < review->nr_judgements; i++)
		if (is_listed(review->judgements[i], ORIGIN_PREEXISTING) &&
		    review->judgements[i]->found->reason)
			fprintf(out, "  %s\n",
				review->judgements[i]->found->reason);
}

static void print_gaps(FILE *out, const struct review *review)
{
	const unsigned int old = review_count(review, FOUND_GAP,
					      ORIGIN_PREEXISTING);

	for (unsigned int i = 0; i < review->nr_judgements; i++)
		if (is_listed(review->judgements[i], ORIGIN_INTRODUCED) &&
		    review->judgements[i]->found->class == FOUND_GAP)
			fprintf(out, "Not fully tested: %s\n",
				review->judgements[i]->found->message);
	if (old)
		fprintf(out,
			"%u gap%s in cqfuzz cut runs short on both sides.\n",
			old, plural(old));
}

static bool has_loaded(const struct campaign *campaign)
{
	for (unsigned int i = 0; i < campaign->nr_workers; i++)
		if (!campaign->workers[i].worker_log ||
		    !campaign->workers[i].worker_log->searching)
			return false;
	return true;
}

static void print_verdict(FILE *out, const struct review *review)
{
	const struct campaign *after = &review->campaigns[SIDE_AFTER];
	const unsigned int introduced = count_bugs(review, ORIGIN_INTRODUCED);

	if (!introduced &&
	    !(has_loaded(after) && has_loaded(&review->campaigns[SIDE_BEFORE])))
		fputs("The time was too short to load all seeds.\n", out);
	if (review->broken)
		fputs("The review is incomplete: see the errors above.\n", out);
	fprintf(out, "Result: %u introduced, %u fixed, %u preexisting%s.\n",
		introduced, count_bugs(review, ORIGIN_FIXED),
		review_count(review, FOUND_NEW, ORIGIN_PREEXISTING),
		after->changed_lines.total && !after->changed_lines.run &&
				!introduced ?
			", but no changed line ran" :
			"");
}

void review_print(FILE *out, const struct review *review)
{
	print_heading(out, review);
	print_lines(out, review);
	if (review->skipped)
		return;
	for (enum origin each = 0; each < NR_ORIGINS; each++)
		print_findings(out, review, each);
	fputc('\n', out);
	print_known(out, review);
	print_gaps(out, review);
	print_verdict(out, review);
	fprintf(out, "Next: %s\n", review_next_command(review));
}
