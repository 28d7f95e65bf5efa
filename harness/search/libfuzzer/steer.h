/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Steers a review's search towards its focus. Programs that reach a changed
 * function are kept, block by block, and a share of all inputs is made from them:
 * by a mutation, by a preemption inside that function, or by a fault in a call
 * that it makes. Blocks that few runs reach get the most attention.
 *
 * Without steer_start(), none of these functions does anything.
 */
#ifndef CQFUZZ_SEARCH_LIBFUZZER_STEER_H
#define CQFUZZ_SEARCH_LIBFUZZER_STEER_H

#include "program/program.h"
#include "search/places.h"

/* @path is a file as search/focus_file.h describes it. */
void steer_start(const char *path);

void steer_begin_run(void);
void steer_note(const struct step_place *place);
/* Call this after a run of @program that no finding has cut short. */
void steer_end_run(const struct program *program);

/* Returns true if it has made @program the next input. */
bool steer_pick(struct program *program, uint64_t seed);

#endif
