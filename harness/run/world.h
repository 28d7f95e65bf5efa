/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The stages of a run, and how providers and consumers take part in them. A
 * file asks for a call at some stage with DEFINE_WORLD_HOOK(), so this layer
 * needs to know none of them. Hooks of one stage run in the order in which
 * their files are linked.
 */
#ifndef CQFUZZ_RUN_WORLD_H
#define CQFUZZ_RUN_WORLD_H

#include "check/source_role.h"
#include "program/vocabulary.h"

/* The stages come in this order. Their hooks run in ACTOR_INIT, with one exception. */
enum world_stage {
	/* The kernel is up: register clients. */
	STAGE_LOAD,
	/* Register the device. The tasks start next. */
	STAGE_PROBE,
	/* An operation has ended. Only this one runs in a task, and many times. */
	STAGE_OP_END,
	/* Faults have stopped and nothing can run: check what is still owed. */
	STAGE_AT_REST,
	/* The tasks have ended, faults have stopped and objects are destroyed. */
	STAGE_CLOSE,
	/* No task is left. Unload what cannot stay loaded while the device goes. */
	STAGE_LEAVE,
	STAGE_REMOVE,
	/* Undo STAGE_LOAD. The kernel shuts down next. */
	STAGE_UNLOAD,
};

struct world_hook {
	enum world_stage stage;
	void (*run)(void);
	/* The hook of a subsystem runs only if the program uses that. */
	const struct source_record *file;
};

#define DEFINE_WORLD_HOOK(when, fn)                                     \
	static const struct world_hook fn##_hook = {                    \
		.stage = when, .run = fn, .file = &cqfuzz_source_record \
	};                                                              \
	TABLE_ADD(cqfuzz_world_hooks, fn##_hook)

/* The running program's value for a word of the "device" line. */
int world_option(const struct device_option *option);
/* Returns whether the running program loads that subsystem of the tree. */
bool world_uses(const char *subsystem);

/*
 * For an ib_client's remove(): refuses new claims, waits for the operations
 * that hold some, and destroys all that op_make() made, children first.
 */
void world_destroy_objects(void);

#endif
