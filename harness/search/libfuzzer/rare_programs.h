/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Keeps the programs that had the rarest interleavings, so that the search can
 * return to them often. libFuzzer alone would give each only its share of the
 * corpus, and most of its mutations would lose the schedule.
 */
#ifndef CQFUZZ_SEARCH_LIBFUZZER_RARE_PROGRAMS_H
#define CQFUZZ_SEARCH_LIBFUZZER_RARE_PROGRAMS_H

#include "program/program.h"

/*
 * Keeps a copy of @program. @hits points to the live count of runs that have
 * had its rare interleaving, so the program loses rank as that becomes common.
 */
void rare_programs_add(const struct program *program, const uint16_t *hits);
/* Fills in @program and returns its @hits, or returns NULL if there is none. */
const uint16_t *rare_programs_pick(struct program *program, uint64_t seed);
/*
 * Puts a variant that has the same interleaving in the place of the last pick. The first
 * program to have one may be a dead end, from which no single switch leads further.
 */
void rare_programs_replace(const struct program *program);

#endif
