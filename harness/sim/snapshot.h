/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The state of a simulation that has come to rest: the static variables of all
 * kernel code, the scratch memory, the clock and the trace hash. No actor is
 * running then, so no stack has to be kept. sim_run() can go on from a snapshot
 * any number of times, and does the same each time.
 */
#ifndef CQFUZZ_SIM_SNAPSHOT_H
#define CQFUZZ_SIM_SNAPSHOT_H

#include "base/saved_memory.h"

struct sim_snapshot {
	struct saved_memory data, bss, scratch, scheduler;
};

/* Call it after sim_run() has returned SIM_AT_REST. */
void sim_take_snapshot(struct sim_snapshot *snapshot);

#endif
