// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The cqfuzz command: a small front end that builds what it needs and runs it. */
#include <fcntl.h>
#include <unistd.h>

#include "command/front/commands.h"

/* Otherwise a file that is opened later could take the place of a closed one. */
static void open_standard_descriptors(void)
{
	for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
		if (fcntl(fd, F_GETFD) < 0 && open("/dev/null", O_RDWR) < 0)
			die_errno("/dev/null");
}

static enum exit_code dispatch(const struct options *options)
{
	if (options->help)
		print_help(options->command);
	else if (options->version)
		puts("cqfuzz " CQFUZZ_VERSION);
	else if (options->command == COMMAND_FUZZ)
		return command_fuzz(options);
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
	options_parse(argc, argv, &options);
	code = dispatch(&options);
	if (fflush(stdout) || ferror(stdout))
		die_errno("cannot write to standard output");
	return code;
}
