// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "command/front/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#define SLOW_MILLISECONDS 1500

static NORETURN void give_up(const char *what, const char *name)
{
	say("cannot %s %s: %m", what, name);
	_exit(EXIT_USAGE);
}

static void redirect(int from, int to)
{
	if (from && dup2(from, to) < 0)
		give_up("redirect", "a descriptor");
}

void process_exec(const struct process *process)
{
	for (const char *const *each = process->environment; each && *each;
	     each++) {
		if (strchr(*each, '='))
			putenv((char *)*each);
		else
			unsetenv(*each);
	}
	redirect(process->input, STDIN_FILENO);
	redirect(process->output, STDOUT_FILENO);
	redirect(process->errors, STDERR_FILENO);
	if (process->shared)
		fcntl(process->shared, F_SETFD, 0);
	execvp(process->argv[0], (char *const *)process->argv);
	give_up("run", process->argv[0]);
}

pid_t process_start(const struct process *process)
{
	pid_t parent = getpid();
	pid_t pid;

	fflush(NULL);
	pid = fork();
	if (pid < 0)
		die_errno("cannot start %s", process->argv[0]);
	if (pid)
		return pid;

	/* With SIGTERM, make gets to delete a half-written file. */
	prctl(PR_SET_PDEATHSIG, process->supervised ? SIGKILL : SIGTERM);
	if (getppid() != parent)
		_exit(EXIT_USAGE);
	if (process->supervised) {
		signal(SIGINT, SIG_IGN);
		signal(SIGTERM, SIG_IGN);
		signal(SIGHUP, SIG_IGN);
	}
	process_exec(process);
}

int exit_code_of(int wait_status)
{
	return WIFEXITED(wait_status) ? WEXITSTATUS(wait_status) :
					128 + WTERMSIG(wait_status);
}

static bool ends_soon(pid_t pid)
{
	struct pollfd end = { (int)syscall(SYS_pidfd_open, pid, 0), POLLIN, 0 };
	bool ended = end.fd < 0 || poll(&end, 1, SLOW_MILLISECONDS);

	close(end.fd);
	return ended;
}

int process_run(const struct process *process)
{
	pid_t pid = process_start(process);
	int status;

	if (process->if_slow && !ends_soon(pid))
		say("%s", process->if_slow);
	while (waitpid(pid, &status, 0) < 0)
		if (errno != EINTR)
			die_errno("cannot wait for process %d", pid);
	return exit_code_of(status);
}

int process_capture(struct process process, bool with_errors, char **text)
{
	int code;

	process.output = memory_file("", 0);
	if (with_errors)
		process.errors = process.output;
	code = process_run(&process);
	*text = read_whole(process.output);
	close(process.output);
	return code;
}

char *process_ask(struct process process)
{
	char *answer;
	int code = process_capture(process, false, &answer);

	if (*answer)
		answer[strlen(answer) - 1] = '\0';
	if (code)
		die(code == EXIT_NO_BUILD ? EXIT_NO_BUILD : EXIT_USAGE, "%s",
		    *answer ? answer : format("%s failed", process.argv[0]));
	return answer;
}

unsigned int processor_count(void)
{
	cpu_set_t allowed;

	if (sched_getaffinity(0, sizeof(allowed), &allowed))
		return sysconf(_SC_NPROCESSORS_ONLN);
	return CPU_COUNT(&allowed);
}
