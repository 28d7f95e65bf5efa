// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Plain gdb commands only, so a gdb without Python will do. */
#include "command/engine/gdb.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "program/build_info.h"
#include "command/engine/build.h"
#include "report/calls.h"

#define MAX_ARGS 24

/* The script below reads and writes these. */
static volatile unsigned int gdb_step;
static volatile uintptr_t gdb_site_pc;
static volatile unsigned int gdb_site_inlines;

static const char script[] =
	"set confirm off\n"
	"set print thread-events off\n"
	"set print frame-arguments scalars\n"
	"define actors\n"
	"  call (void)run_print_actors()\n"
	"end\n"
	"document actors\n"
	"Print the stack of every task, interrupt and worker that is under way.\n"
	"end\n"
	"define to-step\n"
	"  tbreak command_run\n"
	"  run\n"
	"  set var 'gdb.c'::gdb_step = $arg0\n"
	"  continue\n"
	"end\n"
	"document to-step\n"
	"to-step N: run the program again, and stop at step N.\n"
	"end\n"
	"define site\n"
	"  select-frame 0\n"
	"  call (void)gdb_find_site()\n"
	"  if 'gdb.c'::gdb_site_pc\n"
	/* A return address is at most one instruction past a recorded one. */
	"    while (unsigned long)$pc - 'gdb.c'::gdb_site_pc > 4\n"
	"      up-silently\n"
	"    end\n"
	"    up-silently 'gdb.c'::gdb_site_inlines\n"
	"    frame\n"
	"  else\n"
	"    echo No kernel code is running: this was found once all had stopped.\\n\n"
	"  end\n"
	"end\n"
	"document site\n"
	"Select the innermost frame of kernel code.\n"
	"end\n"
	"break run_breakpoint\n"
	"commands\n"
	"  silent\n"
	"  echo \\ncqfuzz: `actors` prints every stack, `to-step N` runs again up to step N,\\n\n"
	"  echo and `continue` goes on to the finding or its report.\\n\\n\n"
	"  site\n"
	"end\n";

unsigned int gdb_break_step(const struct options *options)
{
	return gdb_step ? gdb_step : options->step.value;
}

__attribute__((used, retain)) void gdb_find_site(void)
{
	struct frame frames[SYMBOLS_MAX_FRAMES];
	struct moment now;

	gdb_site_pc = 0;
	moment_capture(&now);
	for (unsigned int i = 0; i < now.stack.depth; i++) {
		struct call_stack one = { 1, { now.stack.pcs[i] } };
		unsigned int count = symbols_expand(&one, frames);

		for (unsigned int inlines = 0; inlines < count; inlines++) {
			if (!frame_is_kernel_code(&frames[inlines]))
				continue;
			gdb_site_pc = now.stack.pcs[i];
			gdb_site_inlines = inlines;
			return;
		}
	}
}

/* gdb starts the engine again and again, so the file must stay readable. */
static bool input_will_do(const struct options *options)
{
	struct input *input;

	if (options->nr_operands != 1 || !strcmp(options->operands[0], "-")) {
		fputs("cqfuzz: --gdb takes one file, and not standard input\n",
		      stderr);
		return false;
	}
	input = input_load(options->operands[0], options);
	if (input)
		input_free(input);
	return input;
}

static void exec_gdb(const struct options *options, const char *engine,
		     int script_fd)
{
	struct phrase script_path = phrase("/proc/self/fd/%d", script_fd);
	struct phrase step = phrase("%u", options->step.value);
	const char *args[MAX_ARGS] = {
		"gdb",	  "-q",
		"-d",	  build_info_root(),
		"-x",	  script_path.text,
		"-ex",	  "run",
		"--args", engine,
		"run",
	};
	const char **next = args;

	while (*next)
		next++;
	if (options->step.given) {
		*next++ = "--step";
		*next++ = step.text;
	}
	if (options->known) {
		*next++ = "--known";
		*next++ = options->known;
	}
	if (options->lenient)
		*next++ = "--lenient";
	*next++ = "--";
	*next = options->operands[0];
	execvp(args[0], (char *const *)args);
}

enum exit_code gdb_start(const struct options *options)
{
	int fd;

	if (!input_will_do(options))
		return EXIT_USAGE;

	fd = memfd_create("cqfuzz.gdb", 0);
	if (fd >= 0 && dprintf(fd, "%s", script) >= 0)
		exec_gdb(options, build_engine_path(), fd);
	fprintf(stderr, "cqfuzz: cannot start gdb: %s\n", strerror(errno));
	return EXIT_USAGE;
}
