/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Stalls an actor in code that few runs reach. Where it takes a long program to
 * get somewhere at all, the search has few chances there, and a random schedule
 * almost never keeps one actor waiting for a whole teardown. So after a run that
 * took a rare step, the next input is the same run with a switch just before that
 * step. The actor then waits for as long as anyone else can run.
 */
#ifndef CQFUZZ_SEARCH_LIBFUZZER_STALL_H
#define CQFUZZ_SEARCH_LIBFUZZER_STALL_H

#include "program/program.h"
#include "search/places.h"

void stall_begin_run(void);
void stall_note(const struct step_place *place);
void stall_end_run(const struct program *program);

/* Fills in @program and returns true if an earlier run calls for a stall. */
bool stall_take(struct program *program, uint64_t seed);

#endif
