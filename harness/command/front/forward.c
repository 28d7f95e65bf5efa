// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * Hands a command to the engine. There is one engine for each sanitizer, so this
 * works out which files each of them gets, and joins their answers.
 */
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "command/ending.h"
#include "command/front/build.h"
#include "command/front/changed_lines.h"
#include "command/front/commands.h"
#include "command/verdict.h"
#include "program/file.h"

struct request {
	const struct options *options;
	/* These are the command and its flags. */
	struct strings words;
	/* Each sanitizer's engine is to read these. */
	struct strings files[NR_SANITIZERS];
	/* A copy of standard input, which can be read only once, or 0. */
	int input;
	struct code code;
	struct build builds[NR_SANITIZERS];
};

/* Returns the name under which the engine can read @path, which we have read. */
static const char *keep_readable(struct request *request, const char *path,
				 const char *text, size_t size)
{
	struct stat status;
	int copy;

	if (!strcmp(path, "-")) {
		if (request->input)
			die(EXIT_USAGE, "standard input can be read only once");
		request->input = memory_file(text, size);
		return path;
	}
	if (!stat(path, &status) && S_ISREG(status.st_mode))
		return path;
	copy = memory_file(text, size);
	fcntl(copy, F_SETFD, 0);
	return format("/dev/fd/%d", copy);
}

static void add_file(struct request *request, const char *path)
{
	static struct program_header header;
	enum sanitizer wanted = request->options->sanitizer;
	struct program_error error;
	size_t size;
	char *text = program_file_read(path, &size, &error);

	if (!text)
		ending_refuse_file(path, &error);
	program_header_parse(text, size, &header);
	path = keep_readable(request, path, text, size);
	free(text);
	/* What explore skips is sound only where there is no data race. */
	if (wanted == SANITIZER_ANY &&
	    request->options->command != COMMAND_EXPLORE)
		wanted = sanitizer_by_name(header.sanitizer);
	for (enum sanitizer each = 0; each < NR_SANITIZERS; each++)
		if (wanted == SANITIZER_ANY || wanted == each)
			strings_add(&request->files[each], path);
}

static struct process engine(struct request *request, enum sanitizer sanitizer,
			     const char *const *words)
{
	struct build *build = &request->builds[sanitizer];
	struct process process;

	if (!build->root) {
		if (request->input)
			lseek(request->input, 0, SEEK_SET);
		build_make_engine(build, &request->code, sanitizer, words,
				  request->files[sanitizer].items,
				  request->input);
		changed_lines_watch(build);
		strings_add(&build->environment,
			    request->options->known ? KNOWN_IS_BUILT_IN :
						      KNOWN_IS_BUILT_IN "=1");
	}
	process = build_engine(build, words, request->files[sanitizer].items);
	process.input = request->input;
	if (request->input)
		lseek(request->input, 0, SEEK_SET);
	return process;
}

/* Returns the sanitizer under which a file with no header shows the most. */
static enum sanitizer probe(struct request *request)
{
	enum sanitizer best = SANITIZER_ANY;

	for (enum sanitizer each = 0; each < NR_SANITIZERS; each++) {
		struct process run = engine(request, each,
					    STRINGS("run", "--json",
						    request->options->lenient ?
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
	if (code == EXIT_CLEAN || code == EXIT_FINDING || code == EXIT_USAGE ||
	    code == EXIT_NO_BUILD)
		return code;
	/* Whoever read the output has seen enough. */
	if (code == 128 + SIGPIPE)
		stop_signal = SIGPIPE;
	if (stop_signal)
		return EXIT_USAGE;
	if (code > 128)
		say("the engine died: %s", strsignal(code - 128));
	else
		say("the engine failed with exit code %d", code);
	return EXIT_USAGE;
}

/* Adds up the counts and joins the lists. Of any other member, the first stays. */
static void merge_results(json_t *total, json_t *more)
{
	const char *key;
	json_t *value;

	json_object_foreach(more, key, value) {
		json_t *sum = json_object_get(total, key);

		if (!sum)
			json_object_set(total, key, value);
		else if (json_is_array(sum))
			json_array_extend(sum, value);
		else if (!strcmp(key, "executions"))
			json_integer_set(sum,
					 json_integer_value(sum) +
						 json_integer_value(value));
		else if (!strcmp(key, "seconds"))
			json_real_set(sum, json_real_value(sum) +
						   json_number_value(value));
	}
}

static enum exit_code run_and_merge(struct process process, json_t *total)
{
	char *output;
	int code = process_capture(process, false, &output);
	json_t *result = json_loads(output, 0, NULL);
	enum exit_code checked = checked_code(code);

	merge_results(total, result);
	json_decref(result);
	if (stop_signal)
		json_object_set_new(total, "interrupted", json_true());
	else if (checked == EXIT_USAGE && !json_object_get(total, "errors"))
		ending_add_error(
			total, NULL, 0,
			code == EXIT_USAGE ?
				"the command failed: see standard error" :
				last_message);
	return checked;
}

/* A finding speaks for itself, but a pass is worth only as much as what ran. */
static void report_unexercised(const struct request *request,
			       enum exit_code verdict, json_t *total)
{
	const struct changed_lines lines =
		changed_lines_measure(request->builds);
	const struct options *options = request->options;

	changed_lines_add_json(total, &lines);
	if (verdict == EXIT_CLEAN)
		changed_lines_print(options->json || options->calls ? stderr :
								      stdout,
				    &lines);
}

/* @sanitizer is SANITIZER_ANY for both. */
static enum exit_code run_engines(struct request *request,
				  enum sanitizer sanitizer)
{
	const struct options *options = request->options;
	enum exit_code worst = EXIT_CLEAN;
	json_t *total = json_result();

	if (sanitizer == SANITIZER_ANY && options->search > 0)
		strings_add(&request->words,
			    format("--search=%g",
				   options->search / NR_SANITIZERS));
	for (enum sanitizer each = 0;
	     each < NR_SANITIZERS && worst != EXIT_USAGE; each++) {
		struct process process;
		enum exit_code code;

		if (sanitizer != SANITIZER_ANY && sanitizer != each)
			continue;
		process = engine(request, each, request->words.items);
		if (options->gdb)
			process_exec(&process);
		code = options->json ? run_and_merge(process, total) :
				       checked_code(process_run(&process));
		worst = worse_exit(worst, code);
	}
	if (options->command == COMMAND_RUN && worst != EXIT_USAGE)
		report_unexercised(request, worst, total);
	if (options->json)
		json_print(total);
	json_decref(total);
	return worst;
}

/* Returns SANITIZER_ANY if both are needed. */
static enum sanitizer choose_sanitizer(struct request *request)
{
	const struct options *options = request->options;

	if (!request->files[SANITIZER_THREAD].count || options->results)
		return SANITIZER_ADDRESS;
	if (!request->files[SANITIZER_ADDRESS].count)
		return SANITIZER_THREAD;
	/* These would do or print the same thing twice. */
	if (options->command == COMMAND_SHRINK ||
	    options->command == COMMAND_EXPLAIN ||
	    options->command == COMMAND_EXPORT ||
	    options->command == COMMAND_CONFIRM ||
	    (options->nr_operands == 1 &&
	     (options->gdb || options->trace || options->calls)))
		return probe(request);
	return SANITIZER_ANY;
}

static void open_request(struct request *request, const struct options *options)
{
	request->options = options;
	strings_add(&request->words, command_name(options->command));
	strings_add_all(&request->words, options->flag_words.items);
	for (unsigned int i = 0; i < options->nr_operands; i++) {
		if (options->command == COMMAND_GENERATE)
			strings_add(&request->files[SANITIZER_ADDRESS],
				    options->operands[i]);
		else
			add_file(request, options->operands[i]);
	}
	code_open(&request->code, options);
}

enum exit_code command_forward(const struct options *options)
{
	static struct request request;

	open_request(&request, options);
	if (options->command == COMMAND_LIST ||
	    options->command == COMMAND_GENERATE)
		request.code.known = NULL;
	return run_engines(&request, choose_sanitizer(&request));
}

json_t *forward_for_plans(const struct options *options, struct code *code)
{
	struct request *request = allocate(1, sizeof(*request));
	json_t *answer = json_result();

	open_request(request, options);
	strings_add(&request->words, "--json");
	if (run_and_merge(engine(request, choose_sanitizer(request),
				 request->words.items),
			  answer) != EXIT_CLEAN) {
		if (options->json)
			json_print(answer);
		exit(EXIT_USAGE);
	}
	*code = request->code;
	return json_object_get(answer, "plans");
}
