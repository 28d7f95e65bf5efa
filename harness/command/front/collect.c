// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Saves what the workers have logged, in one folder for each signature. */
#include <ctype.h>

#include "check/finding.h"
#include "command/front/campaign.h"
#include "program/file.h"
#include "base/writer.h"

#define MAX_FOLDER_NAME 200

static const struct {
	const char *folder, *announcement;
} classes[] = {
	[FOUND_NEW] = { "findings", "NEW FINDING" },
	[FOUND_KNOWN] = { "known", "known finding" },
	[FOUND_GAP] = { "gaps", "gap in cqfuzz" },
};

unsigned int campaign_count(const struct campaign *campaign,
			    enum found_class class)
{
	unsigned int count = 0;

	for (unsigned int i = 0; i < campaign->nr_found; i++)
		count += campaign->found[i].class == class;
	return count;
}

uint64_t campaign_executions(const struct campaign *campaign)
{
	uint64_t executions = 0;

	for (unsigned int i = 0; i < campaign->nr_workers; i++)
		executions += worker_executions(&campaign->workers[i]);
	return executions;
}

/* The name has no character that a shell or a CI artifact store objects to. */
static const char *folder_name(const char *signature)
{
	char *name = format("%.*s", MAX_FOLDER_NAME, signature);

	for (char *c = name; *c; c++)
		if (!isalnum((unsigned char)*c) && *c != '_')
			*c = '-';
	return name;
}

static const char *save(const struct campaign *campaign,
			const struct found *found, const char *text,
			size_t size)
{
	const char *folder = format("%s/%s/%s", campaign->out,
				    classes[found->class].folder,
				    folder_name(found->signature));
	struct program_error error;
	char saved[PATH_MAX];

	if (!make_folders(folder))
		program_error_set(&error, 0, "%m");
	else if (program_file_save(format("%s/found.prog", folder), text, size,
				   saved, &error))
		return format("%s", saved);
	say("cannot save in %s: %s", folder, error.message);
	if (!found->reason)
		fprintf(stderr,
			"So that it is not lost, here is the program:\n%.*s\n",
			(int)size, text);
	return NULL;
}

/* Returns the index of @found's signature, which it saves if it is the first. */
static unsigned int record(struct campaign *campaign, struct found found,
			   const char *text, size_t size)
{
	for (unsigned int i = 0; i < campaign->nr_found; i++)
		if (campaign->found[i].class == found.class &&
		    !strcmp(campaign->found[i].signature, found.signature))
			return i;

	if (!campaign->quiet &&
	    (found.class != FOUND_KNOWN || campaign->options->show_known)) {
		status_clear();
		say("%s at %.2f s: %s", classes[found.class].announcement,
		    found.seconds, found.signature);
	}
	found.original = save(campaign, &found, text, size);
	campaign->found = reallocate(campaign->found, campaign->nr_found + 1,
				     sizeof(found));
	campaign->found[campaign->nr_found] = found;
	return campaign->nr_found++;
}

void campaign_collect(struct campaign *campaign, struct worker *worker)
{
	const struct worker_log *worker_log = worker->worker_log;

	while (worker->nr_collected < worker_log->nr_findings) {
		const struct logged_finding *logged =
			&worker_log->findings[worker->nr_collected];
		struct found found = {
			.kind = printable(logged->kind),
			.signature = printable(logged->signature),
			.message = printable(logged->message),
			.reason = *logged->reason ? printable(logged->reason) :
						    NULL,
			.worker = worker,
			.seconds = logged->time - campaign->began,
		};

		if (found.reason)
			found.class = FOUND_KNOWN;
		else if (!strcmp(found.kind, FINDING_HARNESS_GAP))
			found.class = FOUND_GAP;
		worker->finding_of[worker->nr_collected++] =
			record(campaign, found, logged->program, logged->size);
	}
	for (unsigned int i = 0; i < worker->nr_collected; i++) {
		uint64_t count = worker_log->findings[i].count;

		campaign->found[worker->finding_of[i]].count +=
			count - worker->counted[i];
		worker->counted[i] = count;
	}
}

void campaign_collect_fatal(struct campaign *campaign,
			    const struct worker *worker, const char *kind,
			    const char *message)
{
	static char text[2 * WORKER_LOG_MAX_INPUT];
	struct writer out = { .text = text, .size = sizeof(text) };
	struct program_header header = campaign->code.header;
	const struct worker_log *worker_log = worker->worker_log;
	struct found found = {
		.kind = kind,
		.signature = format("%s:%s", kind, worker->target),
		.message = message,
		.worker = worker,
		.seconds = campaign->seconds - worker->stalled,
		.fatal = true,
	};
	unsigned int index;

	snprintf(header.finding, sizeof(header.finding), "%s", found.signature);
	snprintf(header.sanitizer, sizeof(header.sanitizer), "%s",
		 sanitizer_name(worker->sanitizer));
	program_header_write(&out, &header);
	for (size_t i = 0;
	     i < worker_log->input_size && i < WORKER_LOG_MAX_INPUT; i++)
		write_char(&out, worker_log->input[i]);
	index = record(campaign, found, text, writer_finish(&out));
	campaign->found[index].count++;
}
