// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* cqfuzz export: gets a finding's plan, and fills the folder that a mail needs. */
#include "command/front/export.h"

#include <libgen.h>
#include <sys/stat.h>
#include <unistd.h>

#include "command/ending.h"
#include "command/front/campaign.h"
#include "command/front/commands.h"
#include "command/front/places.h"

/* An earlier export to the same folder may have left these. */
#define OPTIONAL_FILES                                               \
	STRINGS("repro_module.c", "repro_module.ko", "delays.patch", \
		"consumer.sh", "console.log")

FILE *export_open_file(struct export *export, const char *name)
{
	const char *path = format("%s/%s", export->out, name);
	FILE *file = fopen(path, "we");

	if (!file)
		die_errno("cannot write %s", path);
	strings_add(&export->files, name);
	return file;
}

void export_close_file(FILE *file)
{
	if (ferror(file) | fclose(file))
		die_errno("cannot write the export");
}

static void add_file(struct export *export, const char *name, const char *text)
{
	FILE *file = export_open_file(export, name);

	fputs(text, file);
	export_close_file(file);
}

static const char *shipped(const char *name)
{
	return file_text(format("%s/export/%s", sources_folder(), name));
}

const char *export_signature(const struct export *export)
{
	const json_t *plan = export_plan(export);

	return text_of(json_object_get(plan, "finding"), "signature") ?:
		       text_of(plan, "expected");
}

const char *export_kind(const struct export *export)
{
	const char *signature = export_signature(export);

	return text_of(export_plan(export), "kind") ?:
		       format("%.*s", (int)strcspn(signature, ":"), signature);
}

const char *export_detector(const struct export *export)
{
	return !export->options->results &&
			       !strcmp(export_kind(export), "data-race") ?
		       "kcsan" :
		       "kasan";
}

const char *export_consumer(const struct export *export)
{
	json_t *name;
	size_t i;

	json_array_foreach(json_object_get(export_plan(export), "subsystems"),
			   i, name)
		if (exists(format("%s/export/consumers/%s.sh", sources_folder(),
				  json_string_value(name))))
			return json_string_value(name);
	return NULL;
}

bool export_can_share_cpu(const json_t *plan)
{
	bool has_delay = false;
	json_t *place;
	size_t i;

	json_array_foreach(json_object_get(plan, "places"), i, place) {
		if (strcmp(export_place_word(place), "delay") != 0)
			continue;
		if (json_is_true(json_object_get(place, "in_syscall")))
			return false;
		has_delay = true;
	}
	return has_delay;
}

static bool has_finding(const json_t *plans)
{
	return json_object_get(json_array_get(plans, 0), "finding");
}

/* A fix hides the finding, so the patches are taken off from the last until it shows. */
static void get_plans(struct export *export)
{
	struct options fewer = *export->options;

	export->plans = forward_for_plans(export->options, &export->code);
	export->planned = export->code;
	while (!fewer.results && !has_finding(export->plans) &&
	       fewer.patches.count) {
		struct code code;
		json_t *plans;

		fewer.patches.count--;
		plans = forward_for_plans(&fewer, &code);
		if (has_finding(plans)) {
			export->plans = plans;
			export->planned = code;
		}
	}
	if (!fewer.results && !*export_signature(export))
		die(EXIT_USAGE,
		    "%s has no finding on %s, and names none that it was saved with",
		    fewer.operands[0], code_describe(&export->code));
}

static void print_sentences(FILE *out, const char *heading,
			    const struct strings *list)
{
	if (list->count)
		fprintf(out, "\n%s\n", heading);
	for (unsigned int i = 0; i < list->count; i++)
		fprintf(out, " - %s\n", list->items[i]);
}

void export_print_limits(FILE *out, const struct export *export)
{
	print_sentences(out, "The reproducer is incomplete:", &export->needs);
	print_sentences(out, "It differs from the simulated run:",
			&export->differences);
}

static void write_message(struct export *export)
{
	FILE *out = export_open_file(export, "message.txt");

	fprintf(out,
		"Subject: [BUG] RDMA: %s\n\nThis was found in a simulation of %s.\n"
		"(Say here whether a real kernel has shown it, and add its report.)\n\n%s\n",
		export_signature(export), code_describe(&export->planned),
		text_of(export_plan(export), "explanation") ?: "");
	fprintf(out,
		"To reproduce it with %s, on a machine that may crash:\n\n"
		" 1. Build the kernel with %skernel.config.\n"
		" 2. Run \"make KDIR=its/build\" in this folder.\n"
		" 3. Boot it with 4 CPUs and \"threadirqs\", and run ./run.sh as root.\n",
		text_of(export_plan(export), "provider"),
		strings_have(&export->files, "delays.patch") ?
			"delays.patch and " :
			"");
	export_print_limits(out, export);
	export_close_file(out);
}

/* A consumer in the tree, such as RDS, has a script that loads it as the simulator does. */
static void write_consumer(struct export *export)
{
	if (export_consumer(export))
		add_file(export, "consumer.sh",
			 shipped(format("consumers/%s.sh",
					export_consumer(export))));
}

static const char *default_out(const struct options *options)
{
	char *name = basename(format(
		"%s", options->results ? "results" : options->operands[0]));

	return format(
		DEFAULT_OUT "/export/%.*s",
		(int)((strstr(name, ".prog") ?: name + strlen(name)) - name),
		name);
}

void export_make(struct export *export, const struct options *options)
{
	const char *provider;
	json_t *need;
	size_t i;

	if (!options->linux_tree)
		die(EXIT_USAGE, "%s needs a Linux tree: --linux DIR",
		    command_name(options->command));
	if (options->modules.count)
		die(EXIT_USAGE,
		    "%s cannot take --module, which only the simulator runs",
		    command_name(options->command));
	*export = (struct export){ .options = options,
				   .out = options->out ?:
							 default_out(options) };
	get_plans(export);
	if (!make_folders(export->out))
		die_errno("cannot make %s", export->out);
	for (const char *const *name = OPTIONAL_FILES; *name; name++)
		unlink(format("%s/%s", export->out, *name));

	json_array_foreach(json_object_get(export_plan(export), "needs"), i,
			   need)
		strings_add(&export->needs, json_string_value(need));
	if (json_is_true(json_object_get(export_plan(export), "skips_time")))
		strings_add(
			&export->differences,
			"The schedule lets a timer run out early, and no delay waits for that.");
	provider = text_of(export_plan(export), "provider");
	export_write_reproducer(export);
	if (!options->results)
		export_write_delays(export);
	add_file(export, "kernel.config",
		 format("%s%s", shipped("kconfig/base.config"),
			strchr(shipped(format("kconfig/%s.config",
					      export_detector(export))),
			       '\n') +
				1));
	add_file(export, "Makefile", shipped("Makefile"));
	add_file(export, "driver",
		 strcmp(provider, "rxe") ? format("%s\n", provider) :
					   "rdma_rxe\n");
	write_consumer(export);
	add_file(export, "run.sh", shipped("run.sh"));
	chmod(format("%s/run.sh", export->out), 0755);
	if (!options->results)
		write_message(export);
}

json_t *export_json(const struct export *export)
{
	json_t *finding = json_object_get(export_plan(export), "finding"),
	       *answer = json_result();

	if (finding)
		json_array_append(json_object_get(answer, "findings"), finding);
	json_object_update_new(
		answer,
		json_pack("{so so so so sO}", "out", json_text(export->out),
			  "files", json_strings(&export->files), "needs",
			  json_strings(&export->needs), "differences",
			  json_strings(&export->differences), "provider",
			  json_object_get(export_plan(export), "provider")));
	return answer;
}

enum exit_code command_export(const struct options *options)
{
	FILE *out = options->json ? stderr : stdout;
	struct export export;

	export_make(&export, options);
	fprintf(out, "Wrote %s for %s:\n  %s\n", export.out,
		printable(export_signature(&export)),
		strings_join(&export.files, " "));
	export_print_limits(out, &export);
	if (options->json)
		json_print(export_json(&export));
	remove_tree(scratch_folder());
	return EXIT_CLEAN;
}
