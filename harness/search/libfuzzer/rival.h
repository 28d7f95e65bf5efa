/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Looks for the window in which one operation must not meet another. A round
 * takes a program, picks one operation as the victim, and adds a task with a rival
 * for it. Each run of the round then puts the whole rival between two steps of the
 * victim, or of the work that it started.
 *
 * A window mostly lies where the outcome changes. Before it the rival finds no
 * object, say, and after it a complete one. So a round bisects between steps with
 * different outcomes, and comes to a window of one step in hundreds within ten runs.
 */
#ifndef CQFUZZ_SEARCH_LIBFUZZER_RIVAL_H
#define CQFUZZ_SEARCH_LIBFUZZER_RIVAL_H

#include "run/run.h"
#include "search/places.h"

/* Says whether rounds have had less than their share of so many inputs. */
bool rival_is_due(unsigned long nr_inputs);
/* Makes @program the first input of a round. It may fail, and spoil nothing. */
bool rival_start(struct program *program, uint64_t seed);
/* Fills in the round's next input, or returns false if no round is under way. */
bool rival_go_on(struct program *program, uint64_t seed);

/* Says whether the next run only repeats the round's first with one more switch. */
bool rival_is_probing(void);

/* These ignore a run whose input came from elsewhere. */
void rival_begin_run(void);
void rival_note(const struct step_place *place);
void rival_end_run(const struct run_result *result);

#endif
