// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "command/front/process.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "command/ending.h"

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
	for (int waited = 0; waited < SLOW_MILLISECONDS; waited++) {
		siginfo_t info = { 0 };

		if (waitid(P_PID, pid, &info, WEXITED | WNOHANG | WNOWAIT) ||
		    info.si_pid)
			return true;
		usleep(1000);
	}
	return false;
}

int process_run(const struct process *process)
{
	int status;
	pid_t pid;

	if (stop_signal)
		return 128 + stop_signal;
	pid = process_start(process);
	if (process->if_slow && !ends_soon(pid) && !stop_signal)
		say("%s", process->if_slow);
	for (;;) {
		/* The child gets a moment to report what it has, and to tidy up. */
		if (stop_signal && !kill(pid, stop_signal) && !ends_soon(pid))
			kill(pid, SIGKILL);
		if (waitpid(pid, &status, 0) >= 0)
			return exit_code_of(status);
		if (errno != EINTR)
			die_errno("cannot wait for process %d", pid);
	}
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

	if (stop_signal)
		exit(EXIT_USAGE);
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
