// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Hands a command to the engine of the right build, or to those of both. */
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "command/front/build.h"
#include "command/front/commands.h"
#include "command/front/json.h"
#include "command/front/process.h"
#include "program/file.h"

struct handoff {
	const struct options *options;
	/* The command and its flags. */
	struct strings words;
	/* What each sanitizer's engine is to read. */
	struct strings files[NR_SANITIZERS];
	/* A copy of standard input, which can be read only once, or 0. */
	int input;
	struct code code;
	struct build builds[NR_SANITIZERS];
};

static struct strings words_but_operands(const struct options *options,
					 const struct strings *words)
{
	struct strings kept = { 0 };
	unsigned int operand = 0;

	for (unsigned int i = 0; i < words->count; i++) {
		const char *word = words->items[i];

		if (operand < options->nr_operands &&
		    word == options->operands[operand])
			operand++;
		else if (strcmp(word, "--") != 0)
			strings_add(&kept, word);
	}
	return kept;
}

/* Returns the name under which the engine can read @path, which we have read. */
static const char *keep_readable(struct handoff *handoff, const char *path,
				 const char *text, size_t size)
{
	struct stat status;
	int copy;

	if (!strcmp(path, "-")) {
		if (handoff->input)
			die(EXIT_USAGE, "standard input can be read only once");
		handoff->input = memory_file(text, size);
		return path;
	}
	if (!stat(path, &status) && S_ISREG(status.st_mode))
		return path;
	copy = memory_file(text, size);
	fcntl(copy, F_SETFD, 0);
	return format("/dev/fd/%d", copy);
}

static void add_file(struct handoff *handoff, const char *path)
{
	static struct program_header header;
	enum sanitizer wanted = handoff->options->sanitizer;
	struct program_error error;
	size_t size;
	char *text = program_file_read(path, &size, &error);

	if (!text) {
		program_error_print(stderr, path, &error);
		exit(EXIT_USAGE);
	}
	program_header_parse(text, size, &header);
	path = keep_readable(handoff, path, text, size);
	free(text);
	/* What explore skips is sound only where there is no data race. */
	if (wanted == SANITIZER_ANY &&
	    handoff->options->command != COMMAND_EXPLORE)
		wanted = sanitizer_by_name(header.sanitizer);
	for (enum sanitizer each = 0; each < NR_SANITIZERS; each++)
		if (wanted == SANITIZER_ANY || wanted == each)
			strings_add(&handoff->files[each], path);
}

static struct process engine(struct handoff *handoff, enum sanitizer sanitizer,
			     const char *const *words)
{
	struct build *build = &handoff->builds[sanitizer];
	struct strings argv = { 0 };

	if (!build->root)
		build_make(build, &handoff->code, sanitizer, STRINGS("engine"));
	strings_add(&argv, format("%s/engine", build->binaries));
	strings_add_all(&argv, words);
	if (handoff->code.known && handoff->options->command != COMMAND_LIST &&
	    handoff->options->command != COMMAND_GENERATE)
		strings_add_all(&argv, STRINGS("--known", handoff->code.known));
	strings_add(&argv, "--");
	strings_add_all(&argv, handoff->files[sanitizer].items);
	if (handoff->input)
		lseek(handoff->input, 0, SEEK_SET);
	return (struct process){ .argv = argv.items,
				 .environment = build->environment.items,
				 .input = handoff->input };
}

/* The sanitizer under which a file with no header shows the most. */
static enum sanitizer probe(struct handoff *handoff)
{
	enum sanitizer best = SANITIZER_ANY;

	for (enum sanitizer each = 0; each < NR_SANITIZERS; each++) {
		struct process run = engine(handoff, each,
					    STRINGS("run", "--json",
						    handoff->options->lenient ?
							    "--lenient" :
							    NULL));
		json_t *result;
		char *output;

		run.errors = memory_file("", 0);
		if (process_capture(run, false, &output) != EXIT_CLEAN)
			return each;
		result = json_loads(output, 0, NULL);
		if (best == SANITIZER_ANY &&
		    json_array_size(json_object_get(result, "findings")))
			best = each;
		json_decref(result);
	}
	return best == SANITIZER_ANY ? SANITIZER_ADDRESS : best;
}

/* Keeps to the exit codes that scripts are promised. */
static enum exit_code checked_code(int code)
{
	if (code == EXIT_CLEAN || code == EXIT_FINDING || code == EXIT_USAGE)
		return code;
	if (code > 128)
		say("the engine died: %s", strsignal(code - 128));
	else
		say("the engine failed with exit code %d", code);
	return EXIT_USAGE;
}

static enum exit_code run_and_merge(struct process process, json_t *total)
{
	char *output;
	int code = process_capture(process, false, &output);
	json_t *result = json_loads(output, 0, NULL);

	json_merge(total, result);
	json_decref(result);
	return checked_code(code);
}

static enum exit_code run_under_both(struct handoff *handoff)
{
	const struct options *options = handoff->options;
	enum exit_code worst = EXIT_CLEAN;
	json_t *total = json_result();

	if (options->search > 0)
		strings_add(&handoff->words,
			    format("--search=%g",
				   options->search / NR_SANITIZERS));
	for (enum sanitizer each = 0;
	     each < NR_SANITIZERS && worst != EXIT_USAGE; each++) {
		struct process process = engine(handoff, each,
						handoff->words.items);
		enum exit_code code =
			options->json ? run_and_merge(process, total) :
					checked_code(process_run(&process));

		if (code > worst)
			worst = code;
	}
	if (options->json)
		json_print(total);
	json_decref(total);
	return worst;
}

/* SANITIZER_ANY for both. */
static enum sanitizer choose_sanitizer(struct handoff *handoff)
{
	const struct options *options = handoff->options;

	if (!handoff->files[SANITIZER_THREAD].count)
		return SANITIZER_ADDRESS;
	if (!handoff->files[SANITIZER_ADDRESS].count)
		return SANITIZER_THREAD;
	/* These would do or print the same thing twice. */
	if (options->command == COMMAND_SHRINK ||
	    options->command == COMMAND_EXPLAIN ||
	    (options->nr_operands == 1 &&
	     (options->gdb || options->trace || options->calls)))
		return probe(handoff);
	return SANITIZER_ANY;
}

enum exit_code command_forward(const struct options *options,
			       const struct strings *words)
{
	static struct handoff handoff;
	enum sanitizer sanitizer;
	struct process process;

	handoff.options = options;
	handoff.words = words_but_operands(options, words);
	for (unsigned int i = 0; i < options->nr_operands; i++) {
		if (options->command == COMMAND_GENERATE)
			strings_add(&handoff.files[SANITIZER_ADDRESS],
				    options->operands[i]);
		else
			add_file(&handoff, options->operands[i]);
	}
	code_open(&handoff.code, options);
	sanitizer = choose_sanitizer(&handoff);
	if (sanitizer == SANITIZER_ANY)
		return run_under_both(&handoff);
	process = engine(&handoff, sanitizer, handoff.words.items);
	process_exec(&process);
}
