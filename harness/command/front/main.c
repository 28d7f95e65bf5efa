// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The cqfuzz command: a small front end that builds what it needs and runs it. */
#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include "command/ending.h"
#include "command/front/commands.h"

#define USUAL_STACK_BYTES (8 << 20)
#define LEAST_STACK_BYTES (1 << 20)

/* Otherwise a file that is opened later could take the place of a closed one. */
static void open_standard_descriptors(void)
{
	for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
		if (fcntl(fd, F_GETFD) < 0 && open("/dev/null", O_RDWR) < 0)
			die_errno("/dev/null");
}

/* A limit that a child runs into must not look like a crash of the code. */
static void check_limits(void)
{
	struct rlimit stack;

	signal(SIGXFSZ, SIG_IGN);
	if (getrlimit(RLIMIT_STACK, &stack) ||
	    stack.rlim_cur >= USUAL_STACK_BYTES)
		return;
	stack.rlim_cur = stack.rlim_max < USUAL_STACK_BYTES ? stack.rlim_max :
							      USUAL_STACK_BYTES;
	if (stack.rlim_cur < LEAST_STACK_BYTES ||
	    setrlimit(RLIMIT_STACK, &stack))
		die(EXIT_USAGE,
		    "the stack limit is too low: 'ulimit -s' must be at least %d",
		    LEAST_STACK_BYTES >> 10);
}

/* A command line that does not parse is owed its JSON too. */
static bool asks_for_json(char **argv)
{
	for (argv++; *argv && strcmp(*argv, "--") != 0; argv++)
		if (!strcmp(*argv, "--json"))
			return true;
	return false;
}

static enum exit_code dispatch(const struct options *options)
{
	if (options->help)
		print_help(options->command);
	else if (options->version)
		puts("cqfuzz " CQFUZZ_VERSION);
	else if (options->command == COMMAND_REVIEW)
		return command_review(options);
	else if (options->command == COMMAND_FUZZ)
		return command_fuzz(options);
	else if (options->command == COMMAND_EXPORT)
		return command_export(options);
	else if (options->command == COMMAND_CONFIRM)
		return command_confirm(options);
	else if (options->command == COMMAND_BUILD)
		return command_build(options);
	else
		return command_forward(options);
	return EXIT_CLEAN;
}

int main(int argc, char **argv)
{
	struct options options;
	enum exit_code code;

	open_standard_descriptors();
	/* If this were inherited as ignored, no child could be waited for. */
	signal(SIGCHLD, SIG_DFL);
	ending_prepare(asks_for_json(argv), 0);
	options_parse(argc, argv, &options);
	check_limits();
	code = dispatch(&options);
	if (fflush(stdout) || ferror(stdout))
		die_errno("cannot write to standard output");
	return code;
}
