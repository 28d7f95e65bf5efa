// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* --help, from the tables that the parser uses. */
#include "command/front/commands.h"
#include "command/flags.h"

static const char overview_end[] =
	"\nExamples:\n"
	"  cqfuzz review --linux ~/linux --patch series.mbox\n"
	"  cqfuzz fuzz --linux ~/linux --time 600\n"
	"  cqfuzz explain race.prog --linux ~/linux\n"
	"  cqfuzz run race.prog --linux ~/linux --patch fix.patch --search 10\n"
	"\nExit codes: 0 clean, 1 a finding, 2 bad usage or input, 125 the code under\n"
	"test does not build. 'cqfuzz COMMAND --help' lists a command's options.\n";

static void print_flags(enum command command)
{
	puts("\nOptions:");
	for (const struct flag *flag = flags; flag->name; flag++)
		if (flag_applies(flag, command))
			printf("  --%-18s%s\n",
			       format("%s %s", flag->name, flag->value ?: ""),
			       flag->help);
}

static void print_overview(void)
{
	puts("Usage: cqfuzz COMMAND [OPTION...]\n\n"
	     "Fuzzes the completion queues and user objects of Linux RDMA in a simulator.\n\n"
	     "Commands:");
	for (enum command each = 0; each < NR_COMMANDS; each++)
		printf("  %-20s%s\n", command_defs[each].name,
		       command_defs[each].help);
	print_flags(COMMAND_NONE);
	fputs(overview_end, stdout);
}

void print_help(enum command command)
{
	const struct command_def *def;

	if (command == COMMAND_NONE) {
		print_overview();
		return;
	}
	def = &command_defs[command];
	printf("Usage: cqfuzz %s [OPTION...]%s%s\n\ncqfuzz %s: %s.\n",
	       def->name, *def->operands ? " " : "", def->operands, def->name,
	       def->help);
	print_flags(command);
	printf("\nExamples:\n%s", def->examples);
}
