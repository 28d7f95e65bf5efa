// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The front end builds this around the code under test, and then runs it. */
#include "program/build_info.h"
#include "command/ending.h"
#include "command/engine/commands.h"
#include "command/engine/session.h"
#include "command/engine/subsystems.h"
#include "report/source.h"

static enum exit_code (*const commands[NR_COMMANDS])(const struct options *) = {
	[COMMAND_REVIEW] = command_trial,
	[COMMAND_RUN] = command_run,
	[COMMAND_SHRINK] = command_shrink,
	[COMMAND_EXPLAIN] = command_explain,
	[COMMAND_EXPORT] = command_plan,
	[COMMAND_CONFIRM] = command_plan,
	[COMMAND_SWEEP] = command_sweep,
	[COMMAND_EXPLORE] = command_explore,
	[COMMAND_GENERATE] = command_generate,
	[COMMAND_LIST] = command_list,
};

int main(int argc, char **argv)
{
	struct options options;
	enum exit_code code;

	options_parse(argc, argv, &options);
	if (getenv(BUILD_INFO_ASK_SUBSYSTEMS)) {
		subsystems_print_needed(&options);
		return EXIT_CLEAN;
	}
	ending_prepare(options.json, SA_RESTART | SA_ONSTACK);
	if (options.command == COMMAND_NONE || !commands[options.command])
		die(EXIT_USAGE, "the engine is meant to be run by cqfuzz");
	session_open(&options);
	source_set_root(build_info_root());
	code = commands[options.command](&options);
	session_close();

	if (fflush(stdout) || ferror(stdout))
		die_errno("cannot write the output");
	return code;
}
