/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The counters from which libFuzzer judges a run: the compiler's, of the edges in
 * the code under test, and ours, of interleavings.
 */
#ifndef CQFUZZ_SEARCH_LIBFUZZER_EDGES_H
#define CQFUZZ_SEARCH_LIBFUZZER_EDGES_H

#include "base/types.h"

/* Interleavings fold into so many counters, which bounds what they add to a corpus. */
#define NR_INTERLEAVING_COUNTERS 512U

extern uint8_t interleaving_counters[NR_INTERLEAVING_COUNTERS];

size_t edges_count(void);
bool edges_has(size_t edge);

/* Says whether this run has reached an edge that edges_prepare() has never seen. */
bool edges_have_news(void);

/* Undoes the counts of a run that is about to be repeated. */
void edges_forget(void);

/*
 * Leaves libFuzzer only "never", "once" and "more often". With its own eight
 * classes, most of a corpus is programs that are new just for being longer.
 *
 * With @only_news, this also hides what earlier inputs have reached, unless this
 * one's @size is much less than theirs. With -shrink=1, libFuzzer then keeps about
 * the shortest program for each edge, and has no work to do after most runs.
 *
 * Returns whether the run was the first to reach some edge.
 */
bool edges_prepare(size_t size, bool only_news);

#endif
