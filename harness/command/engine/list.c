// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* cqfuzz list: the words that programs can use with this code under test. */
#include "command/engine/commands.h"
#include "command/engine/session.h"
#include "kernel/linux/gap.h"
#include "program/build_info.h"

static void print_arg(FILE *out, const struct arg_def *arg, bool first)
{
	bool optional = arg->kind != ARG_OBJECT || arg->optional;

	fputs(optional ? " [" : " ", out);
	if (!first || arg->kind != ARG_OBJECT)
		fprintf(out, "%s=", arg->name);

	if (arg->kind == ARG_OBJECT)
		fprintf(out, "<%s>", arg->type->prefix);
	else if (arg->kind == ARG_NUMBER)
		fprintf(out, "%d..%d (%d)", arg->min, arg->max, arg->fallback);
	for (int i = 0; arg->kind == ARG_CHOICE && arg->choices[i]; i++)
		fprintf(out, i == arg->fallback ? "%s(%s)" : "%s%s",
			i ? "|" : "", arg->choices[i]);
	fputs(optional ? "]" : "", out);
}

/* A subsystem is built when a program needs it, and every Linux tree has them all. */
static bool is_available(const struct op_def *def)
{
	struct program_header header = { 0 };

	build_info_header(&header);
	return def->run || (def->subsystems && *header.version);
}

static void print_op(FILE *out, const struct op_def *def)
{
	fputs("  ", out);
	if (def->makes)
		fprintf(out, "<%s> = ", def->makes->prefix);
	fputs(def->name, out);
	for (int i = 0; i < OP_MAX_ARGS && def->args[i].kind != ARG_NONE; i++)
		print_arg(out, &def->args[i], i == 0);
	fprintf(out, "\n      %s\n", def->help);
	if (!is_available(def))
		fputs("      Skipped: this code under test lacks it.\n", out);
}

static void print_all(FILE *out, const struct vocabulary *words)
{
	fputs("Targets:\n", out);
	for (unsigned int i = 0; i < words->nr_targets; i++)
		fprintf(out, "  %-10s %s\n", words->targets[i]->name,
			words->targets[i]->help);

	fputs("\nOperations (defaults in parentheses):\n", out);
	for (unsigned int i = 0; i < words->nr_ops; i++)
		print_op(out, words->ops[i]);

	fputs("\nDevice options:\n", out);
	for (unsigned int i = 0; i < words->nr_device_options; i++) {
		fputc(' ', out);
		print_arg(out, &words->device_options[i]->arg, false);
		fprintf(out, "\n      %s\n", words->device_options[i]->help);
		if (words->device_options[i]->arg.is_forced)
			fputs("      Ignored: this code under test lacks it.\n",
			      out);
	}

	fputs("\nFault sites:\n", out);
	for (unsigned int i = 0; i < words->nr_fault_sites; i++)
		fprintf(out, "  %-22s %s\n", words->fault_sites[i]->name,
			words->fault_sites[i]->help);

	fputs("\nStrategies:\n", out);
	for (unsigned int i = 0; sim_strategy(i); i++)
		fprintf(out, "  %s\n", sim_strategy_name(sim_strategy(i)));
}

static json_t *arg_json(const struct arg_def *arg)
{
	json_t *choices;

	if (arg->kind == ARG_OBJECT)
		return json_pack("{ss ss ss sb}", "name", arg->name, "kind",
				 "object", "type", arg->type->prefix,
				 "optional", arg->optional);
	if (arg->kind == ARG_NUMBER)
		return json_pack("{ss ss si si si}", "name", arg->name, "kind",
				 "number", "min", arg->min, "max", arg->max,
				 "default", arg->fallback);

	choices = json_array();
	for (int i = 0; arg->choices[i]; i++)
		json_array_append_new(choices, json_string(arg->choices[i]));
	return json_pack("{ss ss so ss}", "name", arg->name, "kind", "choice",
			 "choices", choices, "default",
			 arg->choices[arg->fallback]);
}

static json_t *op_json(const struct op_def *def)
{
	json_t *args = json_array();

	for (int i = 0; i < OP_MAX_ARGS && def->args[i].kind != ARG_NONE; i++)
		json_array_append_new(args, arg_json(&def->args[i]));
	return json_pack("{ss ss? ss? ss? so sb}", "name", def->name, "help",
			 def->help, "group", def->group, "makes",
			 def->makes ? def->makes->prefix : NULL, "arguments",
			 args, "available", is_available(def));
}

static json_t *word_json(const char *name, const char *help)
{
	return json_pack("{ss ss?}", "name", name, "help", help);
}

static void add_all(const struct vocabulary *words)
{
	for (unsigned int i = 0; i < words->nr_targets; i++)
		session_append("targets", word_json(words->targets[i]->name,
						    words->targets[i]->help));
	for (unsigned int i = 0; i < words->nr_ops; i++)
		session_append("operations", op_json(words->ops[i]));
	for (unsigned int i = 0; i < words->nr_device_options; i++) {
		json_t *option = arg_json(&words->device_options[i]->arg);

		json_object_set_new(
			option, "help",
			json_string(words->device_options[i]->help));
		session_append("device_options", option);
	}
	for (unsigned int i = 0; i < words->nr_fault_sites; i++)
		session_append("fault_sites",
			       word_json(words->fault_sites[i]->name,
					 words->fault_sites[i]->help));
	for (unsigned int i = 0; sim_strategy(i); i++)
		session_append("strategies",
			       json_pack("{ss}", "name",
					 sim_strategy_name(sim_strategy(i))));
}

static void list_gaps(bool json)
{
	if (!json)
		puts("\nGaps: the tree uses these, cqfuzz lacks them, and a run that reaches one ends there");
	for (unsigned int i = 0; gap_name(i); i++)
		if (json)
			session_append("gaps", json_string(gap_name(i)));
		else
			printf("  %s\n", gap_name(i));
}

enum exit_code command_list(const struct options *options)
{
	if (options->json)
		add_all(vocabulary());
	else
		print_all(stdout, vocabulary());
	if (gap_name)
		list_gaps(options->json);
	return EXIT_CLEAN;
}
