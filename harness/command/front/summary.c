// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* What `cqfuzz fuzz --json` prints. */
#include "command/front/campaign.h"
#include "command/ending.h"

static json_t *finding_json(const struct found *found)
{
	return json_pack("{ss ss sb so sf so ss so sI ss ss ss}", "kind",
			 found->kind, "signature", found->signature, "known",
			 !!found->reason, "file",
			 json_text(found->shrunk ?: found->original), "seconds",
			 found->seconds, "original", json_text(found->original),
			 "message", found->message, "reason",
			 json_text(found->reason), "count",
			 (json_int_t)found->count, "target",
			 found->worker->target, "sanitizer",
			 sanitizer_name(found->worker->sanitizer), "group",
			 found_group(found));
}

static json_t *worker_json(const struct worker *worker)
{
	return json_pack("{ss ss sI sf sf sf sI sI sI}", "target",
			 worker->target, "sanitizer",
			 sanitizer_name(worker->sanitizer), "executions",
			 (json_int_t)worker_executions(worker), "seconds",
			 worker->served, "loading_seconds", worker->loading,
			 "cpu_seconds", worker->cpu_seconds, "peak_rss_kb",
			 (json_int_t)worker->peak_rss_kb, "coverage",
			 (json_int_t)worker->coverage, "corpus",
			 (json_int_t)worker->corpus_size);
}

void campaign_print_json(const struct campaign *campaign)
{
	const char *note = campaign_loading_note(campaign);
	json_t *findings = json_array(), *gaps = json_array();
	json_t *workers = json_array();
	json_t *result;

	for (unsigned int i = 0; i < campaign->nr_found; i++)
		json_array_append_new(
			campaign->found[i].class == FOUND_GAP ? gaps : findings,
			finding_json(&campaign->found[i]));
	for (unsigned int i = 0; i < campaign->nr_workers; i++)
		json_array_append_new(workers,
				      worker_json(&campaign->workers[i]));
	result = json_pack("{sI sf so sI si sb so}", "executions",
			   (json_int_t)campaign_executions(campaign), "seconds",
			   campaign->seconds, "findings", findings, "seed",
			   (json_int_t)campaign->seed, "jobs", campaign->jobs,
			   "interrupted", campaign->interrupted, "workers",
			   workers);
	if (campaign->broken)
		ending_add_error(
			result, NULL, 0,
			"a fuzz target could not be run: see standard error");
	if (json_array_size(gaps))
		json_object_set(result, "gaps", gaps);
	for (unsigned int i = 0; i < campaign->nr_found; i++)
		if (campaign->found[i].class == FOUND_GAP)
			ending_add_error(result, campaign->found[i].original, 0,
					 campaign->found[i].message);
	json_decref(gaps);
	if (note)
		json_object_set_new(result, "notes",
				    json_pack("[{so ss}]", "file",
					      json_text(campaign->out), "text",
					      note));
	changed_lines_add_json(result, &campaign->changed_lines);
	json_print(result);
	json_decref(result);
}
