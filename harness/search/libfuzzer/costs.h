/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Keeps a few slow programs from taking most of a search. The variants of a slow
 * program are slow too, and one pick leads to dozens of them. Steps stand for time,
 * so that a seed still gives the same search on every machine.
 */
#ifndef CQFUZZ_SEARCH_LIBFUZZER_COSTS_H
#define CQFUZZ_SEARCH_LIBFUZZER_COSTS_H

#include "base/types.h"

void costs_note_run(unsigned int steps);

/*
 * Says whether the search may go on with a program that took @steps. It may not if
 * that is several times the mean, and such runs have had their share of late.
 */
bool costs_allow(unsigned int steps);
bool costs_allow_last_run(void);

#endif
