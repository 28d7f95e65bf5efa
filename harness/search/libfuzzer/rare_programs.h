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
/*
 * Copies out a program, most often a very rare one. It returns false if there
 * is none yet.
 */
bool rare_programs_pick(struct program *program, uint64_t seed);

#endif
