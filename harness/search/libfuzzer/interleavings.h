/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Coverage of interleavings. Code coverage cannot tell two orders of the same
 * calls apart, so this counts which pairs of code sites, in different actors,
 * followed each other on one object. It can also direct the search, by adding a
 * switch that should produce a pair not yet seen. libFuzzer hears nothing of
 * these: there are so many that they would make up most of a corpus.
 */
#ifndef CQFUZZ_SEARCH_LIBFUZZER_INTERLEAVINGS_H
#define CQFUZZ_SEARCH_LIBFUZZER_INTERLEAVINGS_H

#include "program/program.h"
#include "search/places.h"

/* At first every interleaving is new, and keeping them all only slows the search. */
#define WARM_UP_RUNS 10000

/* An input may be run more than once, and then only its last run is kept. */
void interleavings_begin_input(bool is_directed);
void interleavings_begin_run(void);
void interleavings_note(const struct step_place *place);

/*
 * If the last run had a pair that few runs have had, this returns the live
 * count of those runs. Otherwise it returns NULL.
 */
const uint16_t *interleavings_rarest(void);

/*
 * Keeps the steps of the next run as the base for interleavings_direct(). @feature is
 * what interleavings_rarest() once said of its program.
 */
void interleavings_keep_next_run(const uint16_t *feature);
/* Says whether the last run was a directed one that had that pair too. */
bool interleavings_is_like_base(void);
/*
 * Adds a switch or two to @program, the program of the base run, that may bring two of
 * its steps together in a new order. It returns false if it finds none.
 */
bool interleavings_direct(struct program *program, uint64_t seed);

#endif
