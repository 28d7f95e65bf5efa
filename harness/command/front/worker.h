/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * A worker is one libFuzzer process of a campaign, for one target and one
 * sanitizer. It is started again whenever it ends, and its counts carry over.
 */
#ifndef CQFUZZ_COMMAND_FRONT_WORKER_H
#define CQFUZZ_COMMAND_FRONT_WORKER_H

#include <sys/types.h>

#include "command/front/build.h"
#include "search/worker_log.h"

#define WORKER_MEMORY_MB 2560
/* libFuzzer exits with this code past that limit. */
#define WORKER_OUT_OF_MEMORY 71

struct worker {
	const char *target;
	enum sanitizer sanitizer;
	const struct build *build;
	/* It keeps new inputs in @corpus, and only reads the folders in @seeds. */
	const char *corpus;
	struct strings seeds;
	/* Another worker has the same seeds, and begins with the shortest. */
	bool shuffles_seeds;
	const char *known;
	/* A review sets this to the file that search/focus_file.h describes. */
	const char *focus;
	bool keep_going;

	/* This is 0 while there is no process. */
	pid_t pid;
	bool paused;
	/* It has failed too often to be started again. */
	bool retired;
	unsigned int failures;
	/* It has run for this many seconds in all, and since it last began a run. */
	double served, stalled;
	/* This is the processor time that it had used as its last run began. */
	double cpu_before_stall;
	/* It spent this much of that time on starting and on loading its corpus. */
	double loading;
	uint64_t last_executions;

	struct worker_log *worker_log;
	/* This much has been taken from the log so far. */
	unsigned int nr_collected;
	uint64_t counted[WORKER_LOG_MAX_FINDINGS];
	unsigned int finding_of[WORKER_LOG_MAX_FINDINGS];

	/* These are its stderr, the line being read, and its last unusual lines. */
	int log_fd;
	char line[512];
	size_t line_length;
	char log[8192];

	unsigned long coverage, corpus_size;
	/* These count the processes that have ended. */
	uint64_t past_executions;
	double cpu_seconds;
	long peak_rss_kb;
};

void worker_start(struct worker *worker, uint32_t seed);
void worker_set_paused(struct worker *worker, bool paused);

/* Returns its exit code, or -1 if it runs on. The log stays readable. */
int worker_reap(struct worker *worker);
/* Kills the process, and returns its exit code. */
int worker_kill(struct worker *worker);

uint64_t worker_executions(const struct worker *worker);

#endif
