// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "check/symbolizer.h"

#include <elf.h>
#include <err.h>
#include <fcntl.h>
#include <limits.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#define STRINGIFY(word) #word
#define VERSIONED(name, version) name "-" STRINGIFY(version)

/*
 * The linker defines where this executable is loaded, and where its code ends.
 */
extern const Elf64_Ehdr __ehdr_start;
extern const char _etext[];

static FILE *answers;

static bool spawn(const char *command, const char *object, int socket)
{
	const char *const args[] = { command, "--inlines", "--no-debuginfod",
				     "--obj", object,	   NULL };
	posix_spawn_file_actions_t actions;
	posix_spawnattr_t attributes;
	pid_t child;
	int error;

	posix_spawn_file_actions_init(&actions);
	posix_spawn_file_actions_adddup2(&actions, socket, STDIN_FILENO);
	posix_spawn_file_actions_adddup2(&actions, socket, STDOUT_FILENO);
	/*
	 * Its own process group keeps the child from Ctrl-C. It ends when this
	 * process closes the socket.
	 */
	posix_spawnattr_init(&attributes);
	posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
	error = posix_spawnp(&child, command, &actions, &attributes,
			     (char *const *)args, environ);
	posix_spawnattr_destroy(&attributes);
	posix_spawn_file_actions_destroy(&actions);
	return !error;
}

/* OSS-Fuzz ships the symbolizer in the folder of the fuzz targets. */
static void name_neighbour(char path[PATH_MAX])
{
	static const char name[] = "llvm-symbolizer";
	const ssize_t length = readlink("/proc/self/exe", path,
					PATH_MAX - sizeof(name));
	char *slash = length > 0 ? memrchr(path, '/', length) : NULL;

	memcpy(slash ? slash + 1 : path, name, sizeof(name));
}

static void start(void)
{
	char executable[64], neighbour[PATH_MAX];
	const char *const commands[] = {
		getenv("ASAN_SYMBOLIZER_PATH"),
		neighbour,
		VERSIONED("llvm-symbolizer", __clang_major__),
		"llvm-symbolizer",
	};
	int sockets[2];

	/* Unlike its path, this still names the executable after a rebuild. */
	snprintf(executable, sizeof(executable), "/proc/%d/exe", getpid());
	name_neighbour(neighbour);
	if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets))
		err(2, "cannot talk to llvm-symbolizer");
	for (unsigned int i = 0; !answers && i < COUNT_OF(commands); i++)
		if (commands[i] &&
		    !(commands[i][0] == '/' && access(commands[i], X_OK)) &&
		    spawn(commands[i], executable, sockets[1]))
			answers = fdopen(sockets[0], "r");
	close(sockets[1]);
	if (!answers)
		errx(2,
		     "cannot name a finding without llvm-symbolizer: install llvm, or set ASAN_SYMBOLIZER_PATH");
}

static NORETURN void lost(void)
{
	errx(2,
	     "llvm-symbolizer does not answer: install llvm, or set ASAN_SYMBOLIZER_PATH");
}

static char *read_line(char *line, int size)
{
	if (!fgets(line, size, answers))
		lost();
	line[strcspn(line, "\n")] = '\0';
	return line;
}

static const char *keep(const char *text)
{
	const char *copy = strdup(text);

	if (!copy)
		err(2, "cannot keep a symbol");
	return copy;
}

/* @place is "file:line:column". */
static void parse_place(char *place, struct frame *frame)
{
	char *colon = strrchr(place, ':');

	frame->line = 0;
	if (colon) {
		*colon = '\0';
		colon = strrchr(place, ':');
	}
	if (colon) {
		*colon = '\0';
		frame->line = strtoul(colon + 1, NULL, 10);
	}
	while (!strncmp(place, "./", 2))
		place += 2;
	frame->file = keep(place);
}

unsigned int symbolizer_ask(uintptr_t pc, struct frame *frames,
			    unsigned int max_frames)
{
	const uintptr_t base = (uintptr_t)&__ehdr_start;
	char function[1024], place[PATH_MAX + 32];
	unsigned int count = 0;
	int length;

	if (pc < base || pc >= (uintptr_t)_etext)
		return 0;
	if (!answers)
		start();
	length = snprintf(place, sizeof(place), "0x%zx\n",
			  (size_t)(__ehdr_start.e_type == ET_DYN ? pc - base :
								   pc));
	if (send(fileno(answers), place, length, MSG_NOSIGNAL) != length)
		lost();

	while (*read_line(function, sizeof(function))) {
		read_line(place, sizeof(place));
		if (count == max_frames)
			continue;
		frames[count].function = keep(function);
		parse_place(place, &frames[count++]);
	}
	return count;
}
