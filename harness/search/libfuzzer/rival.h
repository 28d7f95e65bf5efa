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
 *
 * One sort of rival suits any program: it destroys all objects. Its rounds do not
 * bisect, but hold up each interrupt, timer and work item at each of its sites.
 */
#ifndef CQFUZZ_SEARCH_LIBFUZZER_RIVAL_H
#define CQFUZZ_SEARCH_LIBFUZZER_RIVAL_H

#include "run/run.h"
#include "search/places.h"

enum rival_sort {
	RIVAL_NEARBY,
	RIVAL_ENDING,
};

/* Returns the victim's index, or ARG_ABSENT if @program is of no use for a round. */
int rival_add(struct program *program, enum rival_sort sort, uint64_t seed);
/* Makes such a @program the first input of a round. */
void rival_start(struct program *program, enum rival_sort sort, int victim,
		 uint64_t seed);
/* Fills in the round's next input, or returns false if no round is under way. */
bool rival_go_on(struct program *program, uint64_t seed);

/* Says whether the next run is the first of a round. */
bool rival_is_at_base(void);
/* Says whether the next run only repeats the round's first with one more switch. */
bool rival_is_probing(void);
/* For such a run, this may take the place of rival_note(). */
void rival_note_site(uintptr_t site);

/* These ignore a run whose input came from elsewhere. */
void rival_begin_run(void);
void rival_note(const struct step_place *place);
void rival_end_run(const struct run_result *result);

#endif
