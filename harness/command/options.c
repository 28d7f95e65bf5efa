// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "command/options.h"

#include <ctype.h>
#include <getopt.h>

#include "command/flags.h"

#define MAX_SECONDS (365 * 24 * 60 * 60)

/*
 * The "-" has getopt_long() return each operand in its place, as OPERAND, and the
 * ":" keeps it silent. For a flag it returns FIRST_ROW plus its row in flags[].
 */
#define SHORT_OPTIONS "-:"
#define OPERAND 1
#define FIRST_ROW 256

static const char *const sanitizer_names[NR_SANITIZERS] = {
	[SANITIZER_ADDRESS] = "address",
	[SANITIZER_THREAD] = "thread",
};

const char *command_name(enum command command)
{
	return command_defs[command].name;
}

const char *sanitizer_name(enum sanitizer sanitizer)
{
	return sanitizer_names[sanitizer];
}

enum sanitizer sanitizer_by_name(const char *name)
{
	enum sanitizer each = 0;

	while (each < NR_SANITIZERS && strcmp(sanitizer_names[each], name) != 0)
		each++;
	return each;
}

static enum command command_by_name(const char *name)
{
	enum command each = 0;

	while (each < NR_COMMANDS && strcmp(command_name(each), name) != 0)
		each++;
	return each;
}

static const char *help_command(const struct options *options)
{
	if (options->command == COMMAND_NONE)
		return "cqfuzz --help";
	return format("cqfuzz %s --help", command_name(options->command));
}

#define refuse(options, fmt, ...) \
	die(EXIT_USAGE, fmt "\nTry '%s'.", ##__VA_ARGS__, help_command(options))

static double parse_seconds(const struct options *options,
			    const struct flag *flag, const char *text)
{
	char *end;
	double seconds = strtod(text, &end);

	if (*end || !(seconds > 0 && seconds <= MAX_SECONDS))
		refuse(options,
		       "--%s takes seconds, above 0 and up to %d, not '%s'",
		       flag->name, MAX_SECONDS, text);
	return seconds;
}

static struct option_number parse_number(const struct options *options,
					 const struct flag *flag,
					 const char *text)
{
	char *end;
	unsigned long long value = strtoull(text, &end, 10);

	if (!isdigit((unsigned char)*text) || *end || value < flag->min ||
	    value > flag->max)
		refuse(options, "--%s takes a number from %u to %u, not '%s'",
		       flag->name, flag->min, flag->max, text);
	return (struct option_number){ .given = true, .value = value };
}

static void set_flag(struct options *options, const struct flag *flag,
		     const char *text)
{
	void *member = (char *)options + flag->offset;

	switch (flag->type) {
	case FLAG_BOOL:
		*(bool *)member = true;
		break;
	case FLAG_TEXT:
		*(const char **)member = text;
		break;
	case FLAG_LIST:
		strings_add(member, text);
		break;
	case FLAG_SECONDS:
		*(double *)member = parse_seconds(options, flag, text);
		break;
	case FLAG_NUMBER:
		*(struct option_number *)member = parse_number(options, flag,
							       text);
		break;
	case FLAG_SANITIZER:
		options->sanitizer = sanitizer_by_name(text);
		if (options->sanitizer == SANITIZER_ANY)
			refuse(options,
			       "--sanitizer takes address or thread, not '%s'",
			       text);
		break;
	}
}

/* Of the rows that have the name of @first, returns the one for this command. */
static const struct flag *row_for_command(const struct options *options,
					  const struct flag *first)
{
	for (const struct flag *flag = first; flag->name; flag++)
		if (!strcmp(flag->name, first->name) &&
		    flag_applies(flag, options->command))
			return flag;
	if (options->command == COMMAND_NONE)
		refuse(options, "--%s needs a command", first->name);
	refuse(options, "%s does not take --%s", command_name(options->command),
	       first->name);
}

/* getopt_long() has returned @code for @word. */
static void take_flag(struct options *options, int code, const char *word)
{
	int row = (code < FIRST_ROW ? optopt : code) - FIRST_ROW;
	const struct flag *flag;

	/* An abbreviation in a script would break when a flag is added. */
	if (row < 0 || strcspn(word + 2, "=") != strlen(flags[row].name))
		refuse(options, "unknown option '%s'", word);
	flag = row_for_command(options, &flags[row]);
	if (code == '?')
		refuse(options, "--%s takes no value", flag->name);
	if (flag->value && (code == ':' || !*optarg))
		refuse(options, "--%s needs a value: --%s %s", flag->name,
		       flag->name, flag->value);
	set_flag(options, flag, flag->value ? optarg : "");
	strings_add(&options->flag_words,
		    flag->value ? format("--%s=%s", flag->name, optarg) : word);
}

static const struct option *long_options(void)
{
	struct option *table = allocate(nr_flags + 1, sizeof(*table));

	for (unsigned int i = 0; i < nr_flags; i++)
		table[i] = (struct option){
			.name = flags[i].name,
			.has_arg = flags[i].value ? required_argument :
						    no_argument,
			.val = FIRST_ROW + (int)i,
		};
	return table;
}

/* The command is the first operand. It decides what the flags around it mean. */
static struct strings find_operands(int argc, char **argv,
				    const struct option *table)
{
	struct strings operands = { 0 };
	int code;

	while ((code = getopt_long(argc, argv, SHORT_OPTIONS, table, NULL)) >=
	       0)
		if (code == OPERAND)
			strings_add(&operands, optarg);
	strings_add_all(&operands, (const char *const *)argv + optind);
	return operands;
}

static void take_operands(struct options *options, struct strings operands)
{
	if (!operands.count)
		return;
	options->operands = operands.items + 1;
	options->nr_operands = operands.count - 1;
	options->command = command_by_name(operands.items[0]);
	options->help = !strcmp(operands.items[0], "help");
	if (options->command == COMMAND_NONE && !options->help)
		refuse(options, "unknown command '%s'", operands.items[0]);
}

static void check_operands(const struct options *options)
{
	const struct command_def *def;

	if (options->command == COMMAND_NONE)
		refuse(options, "no command given");
	def = &command_defs[options->command];
	if (options->nr_operands < def->min_operands)
		refuse(options, "%s needs a file, or - for standard input",
		       def->name);
	if (options->nr_operands > def->max_operands)
		refuse(options, "too many arguments for %s: '%s'", def->name,
		       options->operands[def->max_operands]);
}

/* In "review --patch *.patch", the shell makes operands of all but the first. */
static bool is_further_patch(const struct options *options, const char *word)
{
	for (unsigned int i = 0; i < options->nr_operands; i++)
		if (options->operands[i] == word)
			return options->command == COMMAND_REVIEW;
	return false;
}

void options_parse(int argc, char **argv, struct options *options)
{
	const struct option *table = long_options();
	int code;

	*options = (struct options){ .command = COMMAND_NONE,
				     .sanitizer = SANITIZER_ANY };
	take_operands(options, find_operands(argc, argv, table));
	optind = 0;
	for (int at = 1;
	     (code = getopt_long(argc, argv, SHORT_OPTIONS, table, NULL)) >= 0;
	     at = optind)
		if (!strcmp(argv[at], "-h"))
			options->help = true;
		else if (code != OPERAND)
			take_flag(options, code, argv[at]);
		else if (is_further_patch(options, argv[at]))
			strings_add(&options->patches, argv[at]);
	for (; optind < argc; optind++)
		if (is_further_patch(options, argv[optind]))
			strings_add(&options->patches, argv[optind]);
	/* This is "cqfuzz help COMMAND". */
	if (options->command == COMMAND_NONE && options->nr_operands)
		options->command = command_by_name(options->operands[0]);
	if (!options->help && !options->version)
		check_operands(options);
}
