/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Draws diversions for the strategies that pick only actors. It has a random
 * generator of its own, so a run that draws none takes the very steps that the
 * strategy alone would. This header is private to the simulator.
 */
#ifndef CQFUZZ_SIM_DIVERSIONS_H
#define CQFUZZ_SIM_DIVERSIONS_H

#include "sim/schedule.h"

void diversions_start(uint32_t seed);
/* Returns false if this run will take no further diversion at scheduling points. */
bool diversions_are_left(void);
/* Returns a member of @offered, or more often ACTOR_NONE. */
enum actor diversions_draw(diversion_set offered);

#endif
