// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* One line that is redrawn on a terminal, and plain lines anywhere else. */
#include <inttypes.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "command/front/campaign.h"

#define REDRAW_SECONDS 0.25
#define PLAIN_SECONDS 5.0
/* A long campaign prints about this many plain lines. */
#define PLAIN_LINES 200

#define ERASE_LINE "\r\033[K"

static bool line_is_drawn;

static bool on_terminal(void)
{
	return isatty(STDERR_FILENO) &&
	       strcmp(getenv("TERM") ?: "dumb", "dumb") != 0;
}

static int terminal_width(void)
{
	struct winsize size;

	if (ioctl(STDERR_FILENO, TIOCGWINSZ, &size) || !size.ws_col)
		return 80;
	return size.ws_col;
}

/* The workers of a target hold much the same inputs, so count its largest. */
static bool has_largest_corpus(const struct campaign *campaign,
			       const struct worker *worker)
{
	for (unsigned int i = 0; i < campaign->nr_workers; i++) {
		const struct worker *other = &campaign->workers[i];

		if (other->target == worker->target &&
		    (other->corpus_size > worker->corpus_size ||
		     (other->corpus_size == worker->corpus_size &&
		      other < worker)))
			return false;
	}
	return true;
}

static char *describe(const struct campaign *campaign)
{
	uint64_t executions = campaign_executions(campaign);
	double left = campaign->time_limit - campaign->seconds;
	unsigned long coverage = 0, corpus = 0;

	for (unsigned int i = 0; i < campaign->nr_workers; i++) {
		const struct worker *worker = &campaign->workers[i];

		if (worker->coverage > coverage)
			coverage = worker->coverage;
		if (has_largest_corpus(campaign, worker))
			corpus += worker->corpus_size;
	}
	return format(
		"%" PRIu64
		" runs, %.0f/s | coverage %lu | corpus %lu | new %u, known %u | %.0f s left",
		executions, (double)executions / campaign->seconds, coverage,
		corpus, campaign_count(campaign, FOUND_NEW),
		campaign_count(campaign, FOUND_KNOWN), left > 0 ? left : 0);
}

static double interval(const struct campaign *campaign)
{
	double spread = campaign->time_limit / PLAIN_LINES;

	if (on_terminal())
		return REDRAW_SECONDS;
	return spread > PLAIN_SECONDS ? spread : PLAIN_SECONDS;
}

void status_update(const struct campaign *campaign)
{
	static double last;
	char *line;

	if (last < campaign->began)
		last = campaign->began;
	if (campaign->began + campaign->seconds < last + interval(campaign) ||
	    (campaign->quiet && !on_terminal()))
		return;
	last = campaign->began + campaign->seconds;
	line = describe(campaign);
	line_is_drawn = on_terminal();
	if (line_is_drawn)
		fprintf(stderr, ERASE_LINE "%.*s", terminal_width() - 1, line);
	else
		fprintf(stderr, "%s\n", line);
	free(line);
}

void status_clear(void)
{
	if (line_is_drawn)
		fputs(ERASE_LINE, stderr);
	line_is_drawn = false;
}
