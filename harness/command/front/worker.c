// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "command/front/worker.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "command/front/process.h"
#include "search/focus_file.h"

static int open_worker_log(struct worker *worker)
{
	int fd = memory_file("", 0);

	if (worker->worker_log) {
		worker->past_executions += worker->worker_log->executions;
		munmap(worker->worker_log, sizeof(*worker->worker_log));
	}
	if (ftruncate(fd, sizeof(*worker->worker_log)))
		die_errno("cannot share memory with a fuzz target");
	worker->worker_log = mmap(NULL, sizeof(*worker->worker_log),
				  PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
	if (worker->worker_log == MAP_FAILED)
		die_errno("cannot share memory with a fuzz target");
	worker->worker_log->keep_going = worker->keep_going;
	worker->nr_collected = 0;
	memset(worker->counted, 0, sizeof(worker->counted));
	return fd;
}

static struct strings fuzzer_command(const struct worker *worker, uint32_t seed)
{
	struct strings argv = { 0 };

	/*
	 * libFuzzer's timeout would count the time for which the process is
	 * paused, and the supervisor saves failing inputs itself. The entropic
	 * schedule spends a third of a search on its own bookkeeping. Which
	 * inputs are worth keeping is decided in search/libfuzzer/edges.h.
	 */
	strings_add_all(&argv,
			STRINGS(format("%s/fuzz-%s", worker->build->binaries,
				       worker->target),
				format("-seed=%u", seed),
				format("-max_len=%d", WORKER_LOG_MAX_INPUT),
				format("-rss_limit_mb=%d", WORKER_MEMORY_MB),
				"-timeout=0", "-report_slow_units=1000000000",
				"-exact_artifact_path=/dev/null",
				"-detect_leaks=0", "-entropic=0",
				"-reduce_inputs=0", "-print_funcs=0",
				"-handle_int=0", "-handle_term=0",
				"-handle_xfsz=0", worker->corpus));
	if (worker->shuffles_seeds)
		strings_add(&argv, "-prefer_small=0");
	for (unsigned int i = 0; i < worker->seeds.count; i++)
		strings_add(&argv, worker->seeds.items[i]);
	return argv;
}

void worker_start(struct worker *worker, uint32_t seed)
{
	struct process process = { .argv = fuzzer_command(worker, seed).items,
				   .shared = open_worker_log(worker),
				   .supervised = true };
	struct strings environment = { 0 };
	int log[2];

	if (pipe2(log, O_CLOEXEC) || fcntl(log[0], F_SETFL, O_NONBLOCK))
		die_errno("cannot make a pipe");
	strings_add_all(&environment, worker->build->environment.items);
	strings_add(&environment, format(WORKER_LOG_FD "=%d", process.shared));
	strings_add(&environment,
		    worker->known ?
			    format(KNOWN_LIST_VARIABLE "=%s", worker->known) :
			    KNOWN_LIST_VARIABLE);
	strings_add(&environment, worker->focus ? format(FOCUS_VARIABLE "=%s",
							 worker->focus) :
						  FOCUS_VARIABLE);
	process.environment = environment.items;
	process.output = process.errors = log[1];

	worker->pid = process_start(&process);
	worker->paused = false;
	worker->stalled = 0;
	worker->last_executions = 0;
	worker->log_fd = log[0];
	worker->log[0] = '\0';
	close(log[1]);
	close(process.shared);
}

void worker_set_paused(struct worker *worker, bool paused)
{
	/* Stop it even if it was paused: the shell's `fg` wakes us all. */
	if (worker->pid && (paused || worker->paused))
		kill(worker->pid, paused ? SIGSTOP : SIGCONT);
	worker->paused = paused;
}

static void read_figure(const char *line, const char *label,
			unsigned long *figure)
{
	const char *found = strstr(line, label);

	if (found)
		*figure = strtoul(found + strlen(label), NULL, 10);
}

static void take_line(struct worker *worker, const char *line)
{
	size_t length = strlen(worker->log);

	if (*line == '#') {
		read_figure(line, " cov: ", &worker->coverage);
		read_figure(line, " corp: ", &worker->corpus_size);
		worker->log[0] = '\0';
	} else if (strncmp(line, "INFO:", 5) != 0) {
		snprintf(worker->log + length, sizeof(worker->log) - length,
			 "%s\n", line);
	}
}

static void read_log(struct worker *worker)
{
	char text[4096];
	ssize_t size;

	while ((size = read(worker->log_fd, text, sizeof(text))) > 0) {
		for (ssize_t i = 0; i < size; i++) {
			if (text[i] == '\n') {
				worker->line[worker->line_length] = '\0';
				worker->line_length = 0;
				take_line(worker, worker->line);
			} else if (worker->line_length <
				   sizeof(worker->line) - 1) {
				worker->line[worker->line_length++] = text[i];
			}
		}
	}
}

static int reap(struct worker *worker, int wait_flags)
{
	struct rusage usage;
	int status;
	pid_t ended;

	do
		ended = wait4(worker->pid, &status, wait_flags, &usage);
	while (ended < 0 && errno == EINTR);
	if (ended <= 0)
		return -1;
	read_log(worker);
	close(worker->log_fd);
	worker->pid = 0;
	worker->cpu_seconds +=
		(double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
		(double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
	if (usage.ru_maxrss > worker->peak_rss_kb)
		worker->peak_rss_kb = usage.ru_maxrss;
	return exit_code_of(status);
}

int worker_reap(struct worker *worker)
{
	read_log(worker);
	return reap(worker, WNOHANG);
}

int worker_kill(struct worker *worker)
{
	kill(worker->pid, SIGKILL);
	return reap(worker, 0);
}

uint64_t worker_executions(const struct worker *worker)
{
	return worker->past_executions +
	       (worker->worker_log ? worker->worker_log->executions : 0);
}
