// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The script has only plain gdb commands, so a gdb without Python will do. */
#include "command/engine/gdb.h"

#include <fcntl.h>
#include <unistd.h>

#include "base/files.h"
#include "command/engine/input.h"
#include "program/build_info.h"
#include "report/calls.h"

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

enum exit_code gdb_start(const struct options *options)
{
	const char *file = options->operands[0];
	int fd = memory_file(script, strlen(script));
	struct strings argv = { 0 };

	/* gdb starts the engine again and again, so the file must stay readable. */
	if (options->nr_operands != 1 || !strcmp(file, "-"))
		die(EXIT_USAGE, "--gdb takes one file, and not standard input");
	if (!input_load(file, options))
		return EXIT_USAGE;

	fcntl(fd, F_SETFD, 0);
	strings_add_all(&argv,
			STRINGS("gdb", "-q", "-d", build_info_root(), "-x",
				format("/proc/self/fd/%d", fd), "-ex", "run",
				"--args", realpath("/proc/self/exe", NULL),
				"run"));
	if (options->step.given)
		strings_add(&argv, format("--step=%u", options->step.value));
	if (options->known)
		strings_add_all(&argv, STRINGS("--known", options->known));
	if (options->lenient)
		strings_add(&argv, "--lenient");
	strings_add_all(&argv, STRINGS("--", file));
	execvp(argv.items[0], (char *const *)argv.items);
	die_errno("cannot start gdb");
}
