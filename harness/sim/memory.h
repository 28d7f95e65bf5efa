/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Each run finds memory as the first one did, so that no run depends on those
 * before it. This header is private to the simulator.
 */
#ifndef CQFUZZ_SIM_MEMORY_H
#define CQFUZZ_SIM_MEMORY_H

#include "sim/snapshot.h"

/* Restores the statics of kernel code, and takes back all scratch memory. */
void memory_reset(void);
/* Makes those, and the scheduler's state, what they were at @snapshot. */
void memory_restore(const struct sim_snapshot *snapshot);

#endif
