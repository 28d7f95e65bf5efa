/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Keeps the programs that leave an interrupt, a timer or a work item running when
 * their tasks have ended. A run lets those finish before it destroys anything, but a
 * consumer need not, so such a program is worth a rival that does (rival.h).
 */
#ifndef CQFUZZ_SEARCH_LIBFUZZER_LOOSE_ENDS_H
#define CQFUZZ_SEARCH_LIBFUZZER_LOOSE_ENDS_H

#include "search/libfuzzer/kept.h"

void loose_ends_begin_run(void);
/* Takes the site of each step. */
void loose_ends_note(uintptr_t site);
/* Keeps the run's @program if few runs have left the same code running. */
void loose_ends_end_run(const struct program *program);

/* Takes one from those kept, or returns NULL. It lasts until the next run ends. */
const struct kept *loose_ends_take(void);

#endif
