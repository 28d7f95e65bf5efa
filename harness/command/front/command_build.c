// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* cqfuzz build: the plain libFuzzer binaries, for use without the supervisor. */
#include "command/front/build.h"
#include "command/front/commands.h"
#include "base/json.h"
#include "command/front/places.h"

enum exit_code command_build(const struct options *options)
{
	struct strings targets = chosen_targets(options);
	struct strings names = build_names(&targets);
	json_t *result = json_result();
	json_t *binaries = json_array();
	struct code code;

	code_open(&code, options);
	for (enum sanitizer each = 0; each < NR_SANITIZERS; each++) {
		struct build build;

		if (!sanitizer_chosen(options, each))
			continue;
		build_make(&build, &code, each, names.items);
		for (unsigned int i = 0; i < names.count; i++) {
			const char *path = format("%s/obj/%s", build.root,
						  names.items[i]);

			if (!options->json)
				puts(path);
			json_array_append_new(
				binaries,
				json_pack("{ss ss so}", "target",
					  targets.items[i], "sanitizer",
					  sanitizer_name(each), "file",
					  json_text(path)));
		}
	}
	json_object_set_new(result, "binaries", binaries);
	if (options->json)
		json_print(result);
	json_decref(result);
	return EXIT_CLEAN;
}
