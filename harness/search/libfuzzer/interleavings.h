/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Coverage of how actors meet on an object, as feedback for libFuzzer. */
#ifndef CQFUZZ_SEARCH_LIBFUZZER_INTERLEAVINGS_H
#define CQFUZZ_SEARCH_LIBFUZZER_INTERLEAVINGS_H

#include "program/program.h"

void interleavings_begin_run(bool is_aimed);
/* The on_point of struct run_options. */
void interleavings_note(enum sim_point point, const volatile void *object,
			uintptr_t site);

/* If the last run had a pair that few have had, the count of those runs. */
const uint16_t *interleavings_rarest(void);

/* Keeps the steps of the next run, to aim from. */
void interleavings_take_aim(void);
/*
 * @program is that run's. Adds a switch that may make two of its
 * steps meet as they never have. False if it finds none.
 */
bool interleavings_aim(struct program *program, uint64_t seed);

#endif
