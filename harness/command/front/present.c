// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* What a person reads when the search is over. */
#include <errno.h>
#include <inttypes.h>
#include <unistd.h>

#include "command/front/campaign.h"
#include "command/front/process.h"

#define RED "1;31"
#define GREEN "1;32"
#define MAX_SYMPTOMS 5

static FILE *text_stream(const struct campaign *campaign)
{
	return campaign->options->json ? stderr : stdout;
}

static const char *paint(FILE *out, const char *colour, const char *text)
{
	if (*(getenv("NO_COLOR") ?: "") || !isatty(fileno(out)) ||
	    !strcmp(getenv("TERM") ?: "dumb", "dumb"))
		return text;
	return format("\033[%sm%s\033[0m", colour, text);
}

static void shrink(struct found *found)
{
	int stem = (int)(strrchr(found->original, '.') - found->original);
	const char *shrunk = format("%.*s.min.prog", stem, found->original);
	struct process process = build_engine(
		found->worker->build, STRINGS("shrink", "--out", shrunk),
		STRINGS(found->original));
	char *output;

	say("shrinking %s", found->signature);
	if (process_capture(process, true, &output) <= EXIT_FINDING &&
	    exists(shrunk))
		found->shrunk = shrunk;
	else
		fprintf(stderr,
			"%scqfuzz: it could not be shrunk, and stays as it is\n",
			output);
}

/* The command must work as printed, even where cqfuzz is not in PATH. */
static const char *command_for(const struct campaign *campaign,
			       const char *file)
{
	const struct options *options = campaign->options;
	const char *command =
		format("%s run %s%s", shell_quote(program_invocation_name),
		       *file == '-' ? "./" : "", shell_quote(file));

	if (options->linux_tree)
		command = format("%s --linux %s", command,
				 shell_quote(options->linux_tree));
	for (unsigned int i = 0; i < options->patches.count; i++)
		command = format("%s --patch %s", command,
				 shell_quote(options->patches.items[i]));
	for (unsigned int i = 0; i < options->modules.count; i++)
		command = format("%s --module %s", command,
				 shell_quote(options->modules.items[i]));
	if (options->threads)
		command = format("%s --search 10", command);
	if (options->known)
		command = format("%s --known %s", command,
				 shell_quote(options->known));
	return command;
}

static bool explain(const struct campaign *campaign, const struct found *found,
		    const char *file)
{
	struct process process = build_engine(
		found->worker->build, STRINGS("explain"), STRINGS(file));

	process.output = fileno(text_stream(campaign));
	return process_run(&process) <= EXIT_FINDING;
}

static void list_symptoms(const struct campaign *campaign,
			  const struct found *clearest)
{
	FILE *out = text_stream(campaign);
	unsigned int count = 0;

	for (const struct found *found = campaign->found;
	     found < campaign->found + campaign->nr_found; found++) {
		if (found == clearest || found->clearest != clearest)
			continue;
		if (!count)
			fputs("\nThe same bug also showed as:\n", out);
		if (count++ < MAX_SYMPTOMS)
			fprintf(out, "  %s\n", found->signature);
	}
	if (count > MAX_SYMPTOMS)
		fprintf(out, "  and %u more, all in %s/findings\n",
			count - MAX_SYMPTOMS, campaign->out);
}

static void present_new(const struct campaign *campaign, struct found *found)
{
	FILE *out = text_stream(campaign);
	bool replays = found->original && !found->fatal &&
		       !campaign->code.threads;
	const char *file;

	if (replays && !campaign->options->no_shrink)
		shrink(found);
	file = found->shrunk ?: found->original;
	fprintf(out,
		"\n%s by target %s, under the %s sanitizer, after %.2f s\n\n",
		paint(out, RED, "Found"), found->worker->target,
		sanitizer_name(found->worker->sanitizer), found->seconds);
	if (!replays || !explain(campaign, found, file))
		fprintf(out, "%s\n%s\n", found->signature, found->message);
	list_symptoms(campaign, found);
	if (found->shrunk)
		fprintf(out, "\nBefore shrinking: %s", found->original);
	if (file)
		fprintf(out, "\nTo %s:\n  %s%s\n",
			campaign->code.threads ?
				"look for it in the simulator" :
				"reproduce",
			command_for(campaign, file),
			found->fatal ? " --lenient" : "");
}

static void present_known(FILE *out, const struct found *found)
{
	fprintf(out, "\nKnown, met %" PRIu64 " time%s: %s\n  %s\n",
		found->count, found->count == 1 ? "" : "s", found->signature,
		found->reason);
	if (found->original)
		fprintf(out, "  %s\n", found->original);
}

static void present_gap(const struct campaign *campaign,
			const struct found *found)
{
	FILE *out = text_stream(campaign);

	fprintf(out,
		"\nA gap in cqfuzz cut %" PRIu64 " run%s short: %s\n  %s\n",
		found->count, found->count == 1 ? "" : "s", found->signature,
		found->message);
	if (found->original)
		fprintf(out, "  %s\n", command_for(campaign, found->original));
}

const char *campaign_loading_note(const struct campaign *campaign)
{
	double served = 0, loading = 0;
	unsigned int unready = 0;

	for (unsigned int i = 0; i < campaign->nr_workers; i++) {
		const struct worker *worker = &campaign->workers[i];

		served += worker->served;
		loading += worker->loading;
		unready += !worker->worker_log ||
			   (worker->loading == worker->served &&
			    !worker->worker_log->searching);
	}
	if (campaign_count(campaign, FOUND_NEW) ||
	    (!unready && loading <= served / 2))
		return NULL;
	return format(
		"Starting and loading the corpus took %.0f%% of the time%s. Give a longer --time%s.",
		served > 0 ? 100 * loading / served : 100,
		unready ? format(", and %u of %u workers never began to search",
				 unready, campaign->nr_workers) :
			  "",
		campaign->options->no_corpus ? "" : ", or --no-corpus");
}

static void sum_up(const struct campaign *campaign)
{
	FILE *out = text_stream(campaign);
	unsigned int nr_new = campaign_count_groups(campaign, FOUND_NEW);
	unsigned int nr_known = campaign_count_groups(campaign, FOUND_KNOWN);
	const char *note = campaign_loading_note(campaign);
	const char *verdict = nr_new ? paint(out, RED,
					     format("%u new finding%s", nr_new,
						    nr_new == 1 ? "" : "s")) :
				       paint(out, GREEN,
					     nr_known ? "No new findings" :
							"No findings");

	if (campaign->broken && !nr_new)
		return;
	if (!nr_new && campaign_count(campaign, FOUND_GAP))
		verdict =
			"Not fully tested, because of gaps in cqfuzz. No new findings";
	fprintf(out, "%s%s", campaign->nr_found ? "\n" : "", verdict);
	if (nr_known)
		fprintf(out, ", and %u known%s,", nr_known,
			campaign->options->show_known ? "" :
							" (see --show-known)");
	fprintf(out, " in %" PRIu64 " runs and %.1f s%s.\n",
		campaign_executions(campaign), campaign->seconds,
		campaign->interrupted ? " (interrupted)" : "");
	if (note)
		fprintf(out, "%s\n", note);
	if (!nr_new)
		changed_lines_print(out, &campaign->changed_lines);
	if (!campaign->options->no_corpus)
		fprintf(out, "The next search goes on from %s/corpus.\n",
			campaign->out);
}

void campaign_present(struct campaign *campaign)
{
	campaign_group(campaign);
	for (unsigned int i = 0; i < campaign->nr_found; i++)
		if (campaign->found[i].reason && campaign->options->show_known)
			present_known(text_stream(campaign),
				      &campaign->found[i]);
	for (unsigned int i = 0; i < campaign->nr_found; i++)
		if (campaign->found[i].class == FOUND_GAP)
			present_gap(campaign, &campaign->found[i]);
	for (unsigned int i = 0; i < campaign->nr_found; i++)
		if (campaign->found[i].class == FOUND_NEW &&
		    campaign->found[i].clearest == &campaign->found[i])
			present_new(campaign, &campaign->found[i]);
	sum_up(campaign);
}
