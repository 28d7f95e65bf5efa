/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * A worker is one libFuzzer process that `cqfuzz fuzz` supervises. Its log is
 * memory that the two share, through which it hands over findings and counts.
 * Writing there costs the worker no system call, and the supervisor can still
 * read it after the worker has hung or died.
 */
#ifndef CQFUZZ_SEARCH_WORKER_LOG_H
#define CQFUZZ_SEARCH_WORKER_LOG_H

#include <time.h>

#include "base/types.h"

/* These environment variables give the log's descriptor and the list's path. */
#define WORKER_LOG_FD "CQFUZZ_WORKER_LOG_FD"
#define KNOWN_LIST_VARIABLE "CQFUZZ_KNOWN"

#define WORKER_LOG_MAX_INPUT 65536
#define WORKER_LOG_MAX_FINDINGS 256

/* A worker logs each signature once as new, and once as known. */
struct logged_finding {
	char kind[64];
	char signature[256];
	char message[320];
	/* The known list gives this reason. It is empty for a new finding. */
	char reason[1024];
	/* The run began at this time, by monotonic_seconds(). */
	double time;
	/*
	 * The worker may still raise @count. It never writes the other members
	 * after it has published this entry in @nr_findings.
	 */
	_Atomic uint64_t count;
	/* The program's text includes its header. */
	size_t size;
	char program[2 * WORKER_LOG_MAX_INPUT];
};

struct worker_log {
	/* The supervisor writes these two. */
	bool keep_going;
	_Atomic bool stop;

	/*
	 * The worker counts each run, and copies its input, before it begins.
	 */
	_Atomic uint64_t executions;
	size_t input_size;
	char input[WORKER_LOG_MAX_INPUT];

	/* The worker has loaded its corpus, and has begun to try new inputs. */
	_Atomic bool searching;

	_Atomic unsigned int nr_findings;
	struct logged_finding findings[WORKER_LOG_MAX_FINDINGS];
};

static inline double monotonic_seconds(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

#endif
