/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Booting once. Loading the kernel's modules and registering the device take
 * longer than most programs do, and are the same for all programs with one
 * "device" line. So each of the two ends in a snapshot, and a run starts from
 * the latest snapshot that none of its faults would have struck before.
 *
 * Both phases run on the default schedule and come to rest before the next
 * begins. So a run cannot tell whether it booted or was restored.
 */
#ifndef CQFUZZ_RUN_BOOT_H
#define CQFUZZ_RUN_BOOT_H

#include "program/program.h"
#include "sim/control.h"

enum world_phase {
	/* The initcalls run, and clients register. */
	PHASE_LOAD,
	/* The provider registers its device. */
	PHASE_PROBE,
	/* The tasks run, and then everything is torn down. */
	PHASE_TASKS,
};

/* The body of ACTOR_INIT, in world.c: runs the phases from @first to @last. */
void world_run(const struct program *program, enum world_phase first,
	       enum world_phase last);

/* Says whether the tasks have ended, and what they started is being left to finish. */
bool world_is_settling(void);

/* In run.c. The second does not return if the run's options let it end there. */
void run_before_tasks(void);
void run_before_shutdown(void);

/*
 * Does what sim_run() does, for all phases of @program. Its faults have been
 * started.
 */
enum sim_outcome boot_and_run(const struct program *program,
			      const struct sim_config *config);

#endif
