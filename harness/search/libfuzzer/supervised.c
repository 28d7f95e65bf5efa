// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "search/libfuzzer/supervised.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "program/build_info.h"
#include "base/exit_code.h"
#include "search/worker_log.h"
#include "program/print.h"

#define COPY_TEXT(to, from) snprintf(to, sizeof(to), "%s", from)

static struct worker_log *shared;
static double run_began;

/* Only a patched build has this: see command/front/changed_lines.h. */
int __llvm_profile_write_file(void) __attribute__((weak));

/* libFuzzer would take a plain exit() for a crash. */
static NORETURN void leave(void)
{
	if (__llvm_profile_write_file)
		__llvm_profile_write_file();
	_exit(EXIT_CLEAN);
}

bool supervised_attach(void)
{
	const char *fd = getenv(WORKER_LOG_FD);

	if (!fd)
		return false;
	shared = mmap(NULL, sizeof(*shared), PROT_READ | PROT_WRITE, MAP_SHARED,
		      (int)strtol(fd, NULL, 10), 0);
	if (shared == MAP_FAILED)
		err(EXIT_USAGE, "%s=%s", WORKER_LOG_FD, fd);
	return true;
}

void supervised_begin_run(const uint8_t *data, size_t size, bool searching)
{
	/* Here libFuzzer is not halfway through writing a corpus file. */
	if (shared->stop)
		leave();
	shared->input_size = size < WORKER_LOG_MAX_INPUT ? size :
							   WORKER_LOG_MAX_INPUT;
	memcpy(shared->input, data, shared->input_size);
	shared->searching = searching;
	shared->executions++;
	run_began = monotonic_seconds();
}

static struct logged_finding *find_logged(const char *signature, bool known)
{
	for (unsigned int i = 0; i < shared->nr_findings; i++) {
		struct logged_finding *logged = &shared->findings[i];

		if (!!*logged->reason == known &&
		    !strcmp(logged->signature, signature))
			return logged;
	}
	return NULL;
}

bool supervised_has_reported(const char *signature)
{
	return find_logged(signature, false);
}

static void write_program(struct logged_finding *logged,
			  const struct program *program, uint64_t trace_hash)
{
	static struct program_header header;

	build_info_header(&header);
	COPY_TEXT(header.finding, logged->signature);
	header.trace_hash = trace_hash;
	program_print(program, &header, logged->program,
		      sizeof(logged->program));
	logged->size = strlen(logged->program);
}

void supervised_report(const struct finding *finding, const char *reason,
		       const struct program *program, uint64_t trace_hash)
{
	struct logged_finding *logged = find_logged(finding->signature, reason);

	if (logged) {
		logged->count++;
		return;
	}
	logged = &shared->findings[shared->nr_findings];
	COPY_TEXT(logged->kind, finding->kind);
	COPY_TEXT(logged->signature, finding->signature);
	COPY_TEXT(logged->message, finding->message);
	COPY_TEXT(logged->reason, reason ?: "");
	logged->time = run_began;
	logged->count = 1;
	write_program(logged, program, trace_hash);

	/* With a full worker log, the supervisor starts the target afresh. */
	if (++shared->nr_findings == WORKER_LOG_MAX_FINDINGS)
		leave();
	if (!reason && !shared->keep_going &&
	    strcmp(finding->kind, FINDING_HARNESS_GAP) != 0)
		leave();
}
