// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* What `cqfuzz review --json` prints. docs/review.md lists the members. */
#include "command/ending.h"
#include "command/front/review.h"
#include "command/front/unreached.h"

static const char *const origin_names[NR_ORIGINS] = {
	[ORIGIN_INTRODUCED] = "introduced",
	[ORIGIN_FIXED] = "fixed",
	[ORIGIN_PREEXISTING] = "preexisting",
};

static json_t *symptoms_json(const struct review *review,
			     const struct judgement *leader)
{
	struct strings signatures = { 0 };

	for (unsigned int i = 0; i < review->nr_judgements; i++) {
		const struct judgement *each = review->judgements[i];

		if (each->leader == leader &&
		    !strings_have(&signatures, each->found->signature))
			strings_add(&signatures, each->found->signature);
	}
	return json_strings(&signatures);
}

static json_t *finding_json(const struct review *review,
			    const struct judgement *judgement)
{
	const struct found *found = judgement->found;
	const unsigned int patch = judgement->patch;

	return json_pack(
		"{ss ss ss ss so ss so so sb so so so sf ss ss ss}", "kind",
		found->kind, "signature", found->signature, "origin",
		origin_names[judgement->origin], "group", found->signature,
		"symptoms", symptoms_json(review, judgement), "evidence",
		judgement->evidence, "patch",
		json_text(patch ? review->patches.items[patch - 1] : NULL),
		"patch_number", patch ? json_integer(patch) : json_null(),
		"known", !!found->reason, "reason", json_text(found->reason),
		"file", json_text(judged_file(judgement)), "original",
		json_text(found->original), "seconds", found->seconds,
		"message", found->message, "target", found->worker->target,
		"sanitizer", sanitizer_name(found->worker->sanitizer));
}

static const char *state_of(const struct changed_file *file,
			    const struct source_line *line)
{
	if (!file->is_built)
		return "not-built";
	if (!holds_code(line))
		return "no-code";
	if (line->has_run)
		return "ran";
	return line->is_compiled ? "never-ran" : "not-compiled";
}

static json_t *file_json(const struct changed_file *file)
{
	json_t *lines = json_array();

	for (unsigned int at = 1; at <= file->nr_lines; at++) {
		const struct source_line *line = &file->lines[at];
		const bool is_unreached = file->is_built && holds_code(line) &&
					  !line->has_run;

		if (line->is_added)
			json_array_append_new(
				lines,
				json_pack("{si ss so}", "line", at, "state",
					  state_of(file, line), "reason",
					  json_text(is_unreached ?
							    unreached_reason(
								    file, at) :
							    NULL)));
	}
	return json_pack("{so sb so}", "path", json_text(file->path), "built",
			 file->is_built, "lines", lines);
}

static void add_lines(json_t *result, const struct campaign *patched)
{
	const struct changed_lines *lines = &patched->changed_lines;
	json_t *files = json_array();

	for (unsigned int i = 0; i < lines->nr_files; i++)
		json_array_append_new(files, file_json(&lines->files[i]));
	json_object_set_new(result, "changed_lines",
			    json_pack("{si si}", "total", lines->total, "run",
				      lines->run));
	changed_lines_add_json(result, lines);
	json_object_set_new(result, "files", files);
	json_object_set_new(result, "diff",
			    json_text(changes_text(patched->code.series)));
}

json_t *review_json(const struct review *review)
{
	const struct campaign *after = &review->campaigns[SIDE_AFTER];
	const struct campaign *before = &review->campaigns[SIDE_BEFORE];
	json_t *findings = json_array(), *gaps = json_array(), *result;

	for (enum origin origin = 0; origin < NR_ORIGINS; origin++) {
		for (unsigned int i = 0; i < review->nr_judgements; i++) {
			const struct judgement *each = review->judgements[i];

			if (each->leader == each && each->origin == origin)
				json_array_append_new(
					each->found->class == FOUND_GAP ?
						gaps :
						findings,
					finding_json(review, each));
		}
	}
	result = json_pack("{sI sf so so sI sb so so so}", "executions",
			   (json_int_t)campaign_executions(after) +
				   (json_int_t)campaign_executions(before),
			   "seconds", after->seconds + before->seconds,
			   "findings", findings, "gaps", gaps, "seed",
			   (json_int_t)after->seed, "interrupted",
			   after->interrupted || before->interrupted, "patches",
			   json_strings(&review->patches), "targets",
			   json_strings(&review->targets), "next",
			   json_text(review_next_command(review)));
	add_lines(result, after);
	if (review->is_untested)
		ending_add_error(result, NULL, 0, review->skipped);
	if (review->broken)
		ending_add_error(
			result, NULL, 0,
			"the review is incomplete: see standard error");
	return result;
}
