// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "command/engine/build.h"

#include "program/build_info.h"

void build_header(struct program_header *header, const struct report *report)
{
	build_info_header(header);
	snprintf(header->finding, sizeof(header->finding), "%s",
		 report->finding->signature);
	snprintf(header->sanitizer, sizeof(header->sanitizer), BUILD_SANITIZER);
	header->trace_hash = report->result->trace_hash;
}

static void note_code(const struct input *input,
		      const struct program_header *built)
{
	const struct program_header *saved = &input->source.header;

	if (!saved->code[0] || !built->code[0])
		return;
	if (!strcmp(saved->code, built->code)) {
		if (saved->version[0] && strcmp(saved->version, built->version))
			input_note(input, "saved on %s %s; this is %s",
				   saved->code, saved->version, built->version);
	} else if (!strcmp(saved->code, "linux")) {
		input_note(
			input,
			"saved on Linux %s, but this is the reference core: is --linux DIR missing?",
			saved->version);
	} else {
		input_note(input, "saved on %s; this is %s %s", saved->code,
			   built->code, built->version);
	}
}

/* A renamed patch is still the same patch, so the contents decide. */
static void note_patch(const struct input *input,
		       const struct header_patch *patch,
		       const struct program_header *built)
{
	const char *what = patch->is_module ? "module" : "patch";
	bool name_given = false;

	for (unsigned int i = 0; i < built->nr_patches; i++) {
		if (patch->sha[0] &&
		    !strncasecmp(built->patches[i].sha, patch->sha,
				 strlen(patch->sha)))
			return;
		name_given |= !strcmp(built->patches[i].name, patch->name);
	}

	if (!name_given)
		input_note(
			input,
			"saved with the %s %s, which is not applied: is a --%s missing?",
			what, patch->name, what);
	else if (patch->sha[0])
		input_note(input, "the %s %s has changed since this was saved",
			   what, patch->name);
}

void build_note_differences(const struct input *input)
{
	const struct program_header *saved = &input->source.header;
	struct program_header built;

	build_info_header(&built);
	note_code(input, &built);
	for (unsigned int i = 0; i < saved->nr_patches; i++)
		note_patch(input, &saved->patches[i], &built);
	if (saved->sanitizer[0] && strcmp(saved->sanitizer, BUILD_SANITIZER))
		input_note(input, "saved under the %s sanitizer; this is %s",
			   saved->sanitizer, BUILD_SANITIZER);
}

bool build_is_as_saved(const struct input *input)
{
	const struct program_header *saved = &input->source.header;
	struct program_header built;

	build_info_header(&built);
	if (strcmp(saved->code, built.code) != 0 ||
	    strcmp(saved->version, built.version) != 0 ||
	    strcmp(saved->sanitizer, BUILD_SANITIZER) != 0 ||
	    saved->nr_patches != built.nr_patches)
		return false;
	for (unsigned int i = 0; i < saved->nr_patches; i++)
		if (strcasecmp(saved->patches[i].sha, built.patches[i].sha) !=
		    0)
			return false;
	return true;
}
