/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* One libFuzzer process of a campaign, started again whenever it ends. */
#ifndef CQFUZZ_COMMAND_FRONT_WORKER_H
#define CQFUZZ_COMMAND_FRONT_WORKER_H

#include <sys/types.h>

#include "command/front/build.h"
#include "search/worker_log.h"

#define WORKER_MEMORY_MB 2560
/* libFuzzer's exit code past that limit. */
#define WORKER_OUT_OF_MEMORY 71

struct worker {
	const char *target;
	enum sanitizer sanitizer;
	const struct build *build;
	/* Where it keeps new inputs, and a folder that it only reads, or NULL. */
	const char *corpus, *seeds;
	const char *known;
	bool keep_going;

	/* 0 if there is no process. */
	pid_t pid;
	bool paused;
	/* It has failed too often to be started again. */
	bool retired;
	unsigned int failures;
	/* Seconds of turns: in all, and since it last began a run. */
	double served, stalled;
	uint64_t last_executions;

	struct worker_log *worker_log;
	/* What has been taken from the worker log so far. */
	unsigned int nr_collected;
	uint64_t counted[WORKER_LOG_MAX_FINDINGS];
	unsigned int finding_of[WORKER_LOG_MAX_FINDINGS];

	/* Its stderr, the line being read, and the last that was not routine. */
	int log_fd;
	char line[512];
	size_t line_length;
	char log[8192];

	unsigned long coverage, corpus_size;
	/* Of its processes that have ended. */
	uint64_t past_executions;
	double cpu_seconds;
	long peak_rss_kb;
};

void worker_start(struct worker *worker, uint32_t seed);
void worker_set_paused(struct worker *worker, bool paused);

/* Returns its exit code, or -1 if it runs on. The worker_log stays readable. */
int worker_reap(struct worker *worker);
/* The same, for one that has to go now. */
int worker_kill(struct worker *worker);

uint64_t worker_executions(const struct worker *worker);

#endif
