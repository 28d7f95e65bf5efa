// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "command/front/code.h"

#include <string.h>
#include <unistd.h>

#include "command/front/folder.h"
#include "command/front/places.h"
#include "command/front/tree.h"

#define SET_TEXT(to, from) snprintf(to, sizeof(to), "%s", printable(from))

static void fill_header(struct code *code)
{
	struct program_header *header = &code->header;

	SET_TEXT(header->code, code->tree ? "linux" : "core");
	if (code->tree)
		SET_TEXT(header->version, tree_version(code->tree));
	header->nr_patches = code->series.count;
	for (unsigned int i = 0; i < code->series.count; i++) {
		const struct patch *patch = &code->series.patches[i];

		SET_TEXT(header->patches[i].name, basename(patch->path));
		SET_TEXT(header->patches[i].sha, patch->sha);
		header->patches[i].is_module = patch->is_module;
	}
}

static const char *choose_known(const struct options *options)
{
	const char *shipped = format("%s/corpus/linux/known.txt",
				     sources_folder());

	if (options->known && access(options->known, R_OK))
		die_errno("--known %s", options->known);
	if (!options->known && options->linux_tree && exists(shipped))
		return shipped;
	return options->known;
}

void code_open(struct code *code, const struct options *options)
{
	const char *key = options->linux_tree ? tree_key(options->linux_tree) :
						"core";

	*code = (struct code){ .home = format("%s/%s", cache_folder(), key),
			       .coverage = options->coverage,
			       .threads = options->threads,
			       .known = choose_known(options) };
	series_read(&code->series, options);
	if (options->linux_tree) {
		int lock = folder_lock(
			code->home, "waiting for another build of this tree");

		code->tree = tree_open(options->linux_tree, code->home);
		close(lock);
	}
	fill_header(code);
}

const char *code_describe(const struct code *code)
{
	const struct program_header *header = &code->header;
	const char *text = code->tree ? format("Linux %s", header->version) :
					"the reference core";

	for (unsigned int i = 0; i < header->nr_patches; i++)
		text = format("%s%s %s", text, i ? "," : " with",
			      header->patches[i].name);
	if (code->threads)
		text = format("%s on real threads", text);
	return text;
}
