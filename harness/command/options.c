// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "command/options.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "command/flags.h"

/* A year. */
#define MAX_SECONDS 31536000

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

static bool PRINTF_LIKE(2, 3)
	refuse(const struct options *options, const char *fmt, ...)
{
	va_list args;

	fputs("cqfuzz: ", stderr);
	va_start(args, fmt);
	vfprintf(stderr, fmt, args);
	va_end(args);
	if (options->command == COMMAND_NONE)
		fputs("\nTry 'cqfuzz --help'.\n", stderr);
	else
		fprintf(stderr, "\nTry 'cqfuzz %s --help'.\n",
			command_name(options->command));
	return false;
}

/* The row for @command if there is one, or else any row of that name. */
static const struct flag *find_flag(const char *word, enum command command)
{
	const struct flag *found = NULL;
	size_t length;

	if (!strcmp(word, "-h"))
		word = "--help";
	if (strncmp(word, "--", 2) != 0)
		return NULL;
	word += 2;
	length = strcspn(word, "=");
	for (const struct flag *flag = flags; flag->name; flag++) {
		if (strncmp(flag->name, word, length) != 0 ||
		    flag->name[length])
			continue;
		if (flag_applies(flag, command))
			return flag;
		found = flag;
	}
	return found;
}

static bool set_seconds(const struct options *options, const struct flag *flag,
			const char *text, double *seconds)
{
	char *end;

	*seconds = strtod(text, &end);
	if (!*end && *seconds > 0 && *seconds <= MAX_SECONDS)
		return true;
	return refuse(options,
		      "--%s takes seconds, above 0 and up to %d, not '%s'",
		      flag->name, MAX_SECONDS, text);
}

static bool set_number(const struct options *options, const struct flag *flag,
		       const char *text, struct option_number *number)
{
	char *end;
	unsigned long long value = strtoull(text, &end, 10);

	if (!isdigit((unsigned char)*text) || *end || value < flag->min ||
	    value > flag->max)
		return refuse(options,
			      "--%s takes a number from %u to %u, not '%s'",
			      flag->name, flag->min, flag->max, text);
	*number = (struct option_number){ .given = true, .value = value };
	return true;
}

static bool add_item(const struct options *options, const struct flag *flag,
		     const char *text, struct option_list *list)
{
	if (list->count == COUNT_OF(list->items))
		return refuse(options, "--%s can be given at most %u times",
			      flag->name, list->count);
	list->items[list->count++] = text;
	return true;
}

static bool set_flag(struct options *options, const struct flag *flag,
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
		return add_item(options, flag, text, member);
	case FLAG_SECONDS:
		return set_seconds(options, flag, text, member);
	case FLAG_NUMBER:
		return set_number(options, flag, text, member);
	case FLAG_SANITIZER:
		options->sanitizer = sanitizer_by_name(text);
		if (options->sanitizer == SANITIZER_ANY)
			return refuse(
				options,
				"--sanitizer takes address or thread, not '%s'",
				text);
		break;
	}
	return true;
}

/* Takes the flag at @words, and returns how many words it had, or 0. */
static int parse_flag(struct options *options, char *const *words)
{
	const struct flag *flag = find_flag(words[0], options->command);
	const char *equals = strchr(words[0], '=');
	const char *text = equals ? equals + 1 : words[1];

	if (!flag)
		return refuse(options, "unknown option '%s'", words[0]);
	if (!flag_applies(flag, options->command)) {
		if (options->command == COMMAND_NONE)
			return refuse(options, "--%s needs a command",
				      flag->name);
		return refuse(options, "%s does not take --%s",
			      command_name(options->command), flag->name);
	}
	if (!flag->value && equals)
		return refuse(options, "--%s takes no value", flag->name);
	if (flag->value && (!text || !*text))
		return refuse(options, "--%s needs a value: --%s %s",
			      flag->name, flag->name, flag->value);
	if (!set_flag(options, flag, text ?: ""))
		return 0;
	return flag->value && !equals ? 2 : 1;
}

static bool is_flag(const char *word)
{
	return word[0] == '-' && word[1];
}

/* The index of the first word that is neither a flag nor a flag's value. */
static int find_command(int argc, char *const *argv)
{
	int i;

	for (i = 1; i < argc && is_flag(argv[i]); i++) {
		const struct flag *flag = find_flag(argv[i], COMMAND_NONE);

		if (flag && flag->value && !strchr(argv[i], '='))
			i++;
	}
	return i;
}

static bool check_operands(const struct options *options)
{
	const struct command_def *def;

	if (options->command == COMMAND_NONE)
		return refuse(options, "no command given");
	def = &command_defs[options->command];
	if (options->nr_operands < def->min_operands)
		return refuse(options,
			      "%s needs a file, or - for standard input",
			      def->name);
	if (options->nr_operands > def->max_operands)
		return refuse(options, "too many arguments for %s: '%s'",
			      def->name, options->operands[def->max_operands]);
	return true;
}

bool options_parse(int argc, char **argv, struct options *options)
{
	int command_at = find_command(argc, argv);
	bool flags_ended = false;

	*options = (struct options){ .command = COMMAND_NONE,
				     .sanitizer = SANITIZER_ANY,
				     .operands = argv + 1 };
	if (command_at < argc) {
		options->command = command_by_name(argv[command_at]);
		options->help = !strcmp(argv[command_at], "help");
		if (options->command == COMMAND_NONE && !options->help)
			return refuse(options, "unknown command '%s'",
				      argv[command_at]);
	}
	for (int i = 1, taken; i < argc; i += taken) {
		taken = 1;
		if (i == command_at)
			continue;
		if (flags_ended || !is_flag(argv[i]))
			options->operands[options->nr_operands++] = argv[i];
		else if (!strcmp(argv[i], "--"))
			flags_ended = true;
		else
			taken = parse_flag(options, &argv[i]);
		if (!taken)
			return false;
	}
	if (options->command == COMMAND_NONE && options->nr_operands)
		options->command = command_by_name(options->operands[0]);
	return options->help || options->version || check_operands(options);
}
