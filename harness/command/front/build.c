// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "command/front/build.h"

#include <sysexits.h>

#include "command/front/places.h"
#include "command/front/subsystems.h"
#include "program/build_info.h"

static const char *binaries_folder(const struct code *code,
				   enum sanitizer sanitizer)
{
	return format("%s/%s", code->scratch, sanitizer_name(sanitizer));
}

static struct strings script_command(const struct code *code,
				     enum sanitizer sanitizer,
				     const char *const *names)
{
	struct strings argv = { 0 };

	strings_add_all(&argv, STRINGS(script_path("build.sh"), code->home,
				       code->series ?: "",
				       binaries_folder(code, sanitizer),
				       sanitizer_name(sanitizer),
				       code->coverage ? "1" : "",
				       code->threads ? "1" : ""));
	strings_add_all(&argv, names);
	return argv;
}

static struct strings environment_for(const struct build *build,
				      enum sanitizer sanitizer,
				      const char *symbolizer,
				      const char *sources)
{
	static char text[8192];
	struct writer out = { .text = text, .size = sizeof(text) };
	struct program_header header = build->code->header;
	struct strings environment = { 0 };
	const char *option = format("external_symbolizer_path=\"%s\"",
				    symbolizer);

	snprintf(header.sanitizer, sizeof(header.sanitizer), "%s",
		 sanitizer_name(sanitizer));
	program_header_write(&out, &header);
	writer_finish(&out);
	/*
	 * The user's own sanitizer settings would change what is found. If
	 * AddressSanitizer itself fails, its usual exit code would mean a finding.
	 */
	strings_add_all(&environment,
			STRINGS(format(BUILD_INFO_HEADER "=%s", text),
				format(BUILD_INFO_ROOT "=%s", sources),
				format("ASAN_OPTIONS=exitcode=%d %s",
				       EX_SOFTWARE, option),
				format("TSAN_OPTIONS=%s", option),
				"UBSAN_OPTIONS", "LSAN_OPTIONS",
				"ASAN_SYMBOLIZER_PATH", "DEBUGINFOD_URLS"));
	return environment;
}

/* Returns the script's warning, if it has one. */
static const char *run_script(struct build *build, const struct code *code,
			      enum sanitizer sanitizer,
			      const char *const *names)
{
	const char *kind = sanitizer_name(sanitizer);
	struct strings argv = script_command(code, sanitizer, names);
	char *answer, *symbolizer, *sources;

	build->code = code;
	build->binaries = binaries_folder(code, sanitizer);
	answer = process_ask((struct process){
		.argv = argv.items,
		.environment = STRINGS(
			format("CODE_NAME=%s", code_describe(code)),
			format("CODE_VERSION=%s", code->header.version)),
		.if_slow = format(
			"building %s for the %s sanitizer (up to a minute the first time)",
			code_describe(code), kind) });
	symbolizer = strsep(&answer, "\n");
	build->root = strsep(&answer, "\n");
	sources = strsep(&answer, "\n");
	build->environment = environment_for(build, sanitizer, symbolizer,
					     sources);
	if (code->series)
		folder_hold(build->root);
	return answer;
}

void build_make(struct build *build, const struct code *code,
		enum sanitizer sanitizer, const char *const *names)
{
	const char *warning = run_script(build, code, sanitizer, names);

	if (warning)
		say("%s", warning);
}

void build_make_engine(struct build *build, const struct code *code,
		       enum sanitizer sanitizer, const char *const *words,
		       const char *const *files, int input)
{
	const char *warning = run_script(build, code, sanitizer,
					 STRINGS("engine"));
	struct process engine = build_engine(build, words, files);
	struct strings subsystems = { 0 };

	engine.input = input;
	if (code->tree)
		subsystems = subsystems_ask(engine);
	if (subsystems.count)
		build_make(build, code, sanitizer,
			   STRINGS(subsystems_engine(subsystems)));
	else if (warning)
		say("%s", warning);
}

bool build_try(struct build *build, const struct code *code,
	       enum sanitizer sanitizer, const char *const *names)
{
	struct strings argv = script_command(code, sanitizer, names);
	char *output;

	if (process_capture(
		    (struct process){ .argv = argv.items,
				      .environment = STRINGS("CODE_NAME=") },
		    true, &output))
		return false;
	build_make(build, code, sanitizer, names);
	return true;
}

struct strings build_names(const struct strings *targets)
{
	struct strings names = { 0 };

	for (unsigned int i = 0; i < targets->count; i++)
		strings_add(&names, format("fuzz-%s", targets->items[i]));
	return names;
}

struct process build_engine(const struct build *build, const char *const *words,
			    const char *const *files)
{
	struct strings argv = { 0 };

	strings_add(&argv, format("%s/engine", build->binaries));
	strings_add_all(&argv, words);
	if (build->code->known)
		strings_add_all(&argv, STRINGS("--known", build->code->known));
	strings_add(&argv, "--");
	strings_add_all(&argv, files);
	return (struct process){ .argv = argv.items,
				 .environment = build->environment.items };
}
