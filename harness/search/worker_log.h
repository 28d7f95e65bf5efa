/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Memory that a fuzz target shares with `cqfuzz fuzz`. It costs the target no
 * system call, and can still be read when the target hangs or dies.
 */
#ifndef CQFUZZ_SEARCH_WORKER_LOG_H
#define CQFUZZ_SEARCH_WORKER_LOG_H

#include <time.h>

#include "base/types.h"

/* Environment variables: the worker log's descriptor, and the known list's path. */
#define WORKER_LOG_FD "CQFUZZ_WORKER_LOG_FD"
#define KNOWN_LIST_VARIABLE "CQFUZZ_KNOWN"

#define WORKER_LOG_MAX_INPUT 65536
#define WORKER_LOG_MAX_FINDINGS 256

/* The first time that a target met a signature, as new or as known. */
struct logged_finding {
	char kind[64];
	char signature[256];
	char message[320];
	/* Empty if it is new. */
	char reason[1024];
	/* By monotonic_seconds(): when the run began, so before any symbolising. */
	double time;
	/* All else stays as it is once @nr_findings covers this. */
	_Atomic uint64_t count;
	/* With its header. */
	size_t size;
	char program[2 * WORKER_LOG_MAX_INPUT];
};

struct worker_log {
	/* The supervisor writes these two. */
	bool keep_going;
	_Atomic bool stop;

	/* Runs begun, and the input of the last. */
	_Atomic uint64_t executions;
	size_t input_size;
	char input[WORKER_LOG_MAX_INPUT];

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
