/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Interruptible sleep, for the primitives only. A signal wakes an actor only
 * from a wait that it has marked as interruptible.
 */
#ifndef CQFUZZ_KERNEL_TASK_H
#define CQFUZZ_KERNEL_TASK_H

#include "sim/sim.h"

/*
 * While this is set, a signal wakes the running actor from sim_wait(). The
 * caller then asks kernel_signal_pending().
 */
void task_set_interruptible(bool interruptible);

#endif
