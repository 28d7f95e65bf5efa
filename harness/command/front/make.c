// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "command/front/make.h"

#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "command/front/places.h"
#include "command/front/process.h"

#define SILENT_MILLISECONDS 1500
#define ERROR_LINES 16

static struct strings make_command(const struct make_job *job)
{
	const struct code *code = job->code;
	struct strings argv = { 0 };

	strings_add_all(
		&argv,
		STRINGS("make", "-s", "--output-sync", "-f",
			"harness/command/make/engine.mk",
			format("-j%u", processor_count()), "O=obj",
			"WERROR=", "V=", format("CLANG=%s", clang_command()),
			format("SANITIZER=%s", sanitizer_name(job->sanitizer)),
			code->coverage ? "COVERAGE=1" : "COVERAGE=",
			code->threads ? "THREADS=1" : "THREADS=",
			code->tree ? "LINUX=tree" : "LINUX=",
			"LINUX_HEADERS=headers",
			job->patched ? "LINUX_OVERLAY=overlay" :
				       "LINUX_OVERLAY=",
			"objects"));
	return argv;
}

static bool ends_soon(pid_t pid)
{
	for (unsigned int waited = 0; waited < SILENT_MILLISECONDS; waited++) {
		siginfo_t info = { 0 };

		if (waitid(P_PID, pid, &info, WEXITED | WNOHANG | WNOWAIT) ||
		    info.si_pid)
			return true;
		usleep(1000);
	}
	return false;
}

/* Returns NULL, or what make printed if it failed. */
static char *run_make(const struct make_job *job, const struct strings *argv)
{
	static bool announced[NR_SANITIZERS];
	int log = memory_file("", 0);
	struct process make = {
		.argv = argv->items,
		.environment = STRINGS("MAKEFLAGS", "MFLAGS", "MAKELEVEL",
				       "GNUMAKEFLAGS", "LC_ALL=C"),
		.folder = job->stage,
		.output = log,
		.errors = log,
		.shared = job->lock,
	};
	pid_t pid = process_start(&make);
	char *output;

	if (!announced[job->sanitizer] && !ends_soon(pid)) {
		announced[job->sanitizer] = true;
		say("building %s for the %s sanitizer (up to a minute the first time)",
		    code_describe(job->code), sanitizer_name(job->sanitizer));
	}
	output = process_wait(pid) ? read_whole(log) : NULL;
	close(log);
	return output;
}

bool make_try_objects(const struct make_job *job)
{
	struct strings argv = make_command(job);

	strings_add(&argv, "--keep-going");
	return !run_make(job, &argv);
}

static void print_first_errors(char *output)
{
	char *rest = strstr(output, "error:") ?: output;
	unsigned int printed = 0;

	while (rest > output && rest[-1] != '\n')
		rest--;
	/* The cause of a failure that is not the compiler's comes before it. */
	if (starts_with(rest, "error:"))
		rest = output;
	while (rest && *rest && printed < ERROR_LINES) {
		const char *line = strsep(&rest, "\n");

		if (starts_with(line, "make: ***") && printed)
			break;
		fprintf(stderr, "%s\n",
			starts_with(line, "obj/") ? line + strlen("obj/") :
						    line);
		printed++;
	}
}

void make_binaries(const struct make_job *job, const char *const *names)
{
	struct strings argv = make_command(job);
	char *output;

	while (*names)
		strings_add(&argv, format("obj/%s", *names++));
	output = run_make(job, &argv);
	if (!output)
		return;
	if (strstr(output, "No space left on device"))
		die(EXIT_USAGE, "the disk that holds %s is full",
		    cache_folder());
	if (strstr(output, "'urcu/urcu-memb.h' file not found"))
		die(EXIT_USAGE,
		    "--threads needs liburcu; on Debian, install liburcu-dev");
	print_first_errors(output);
	die(EXIT_NO_BUILD, "%s does not build", code_describe(job->code));
}
