/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The programs whose actors met in the rarest ways. libFuzzer would give each
 * only its share of the corpus, and its mutations would lose the schedule.
 */
#ifndef CQFUZZ_SEARCH_LIBFUZZER_FRONTIER_H
#define CQFUZZ_SEARCH_LIBFUZZER_FRONTIER_H

#include "program/program.h"

/* @hits counts the runs that have had the new meeting in @program, as it grows. */
void frontier_add(const struct program *program, const uint16_t *hits);
/* Copies one, most often a rare one. False if there is none yet. */
bool frontier_pick(struct program *program, uint64_t seed);

#endif
