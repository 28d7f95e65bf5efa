/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Runs harness/command/make/engine.mk in a stage. */
#ifndef CQFUZZ_COMMAND_FRONT_MAKE_H
#define CQFUZZ_COMMAND_FRONT_MAKE_H

#include "command/front/code.h"

struct make_job {
	const struct code *code;
	enum sanitizer sanitizer;
	const char *stage;
	/* Whether @stage has the patches of @code. */
	bool patched;
	/* Make keeps it, so the lock lasts even if the front end is killed. */
	int lock;
};

/* Compiles all that it can, and says nothing of what it cannot. */
bool make_try_objects(const struct make_job *job);

/* Exits with the compiler's first errors if they do not build. */
void make_binaries(const struct make_job *job, const char *const *names);

#endif
