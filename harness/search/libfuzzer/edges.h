/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* The counters of the edges in the code under test, from which libFuzzer judges a run. */
#ifndef CQFUZZ_SEARCH_LIBFUZZER_EDGES_H
#define CQFUZZ_SEARCH_LIBFUZZER_EDGES_H

#include "base/types.h"

size_t edges_count(void);
bool edges_has(size_t edge);

/* Says whether this run has reached an edge that edges_prepare() has never seen. */
bool edges_have_news(void);

/* Undoes the counts of a run that is about to be repeated. */
void edges_forget(void);

enum edge_news {
	EDGES_AS_BEFORE,
	/* It reached an edge more often than others did, or in a much shorter program. */
	EDGES_VARIED,
	EDGES_NEW,
};

/*
 * Judges a run whose input had this @size. It leaves libFuzzer only "never", "once"
 * and "more often". With its own eight classes, most of a corpus is programs that
 * are new just for being longer.
 *
 * With @only_news, libFuzzer sees nothing of a run without a new edge. It then saves
 * few files, and has no work to do after most runs.
 */
enum edge_news edges_prepare(size_t size, bool only_news);

#endif
