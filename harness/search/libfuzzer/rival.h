/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Looks for the window in which one operation must not meet another. A round takes a
 * program with a victim, which is one operation, and a last task that is its rival. In the
 * round's base run the rival comes last. Each later run puts the whole rival between two
 * steps of the victim, or of the work that it started. probes.h chooses which.
 */
#ifndef CQFUZZ_SEARCH_LIBFUZZER_RIVAL_H
#define CQFUZZ_SEARCH_LIBFUZZER_RIVAL_H

#include "run/run.h"
#include "search/libfuzzer/footprint.h"

enum rival_sort {
	/* It is made up, and works on objects near the victim's. */
	RIVAL_NEARBY,
	/* It is known to touch a field that the victim does (conflicts.h). */
	RIVAL_BORROWED,
	/* It destroys all objects, while an interrupt, timer or work item is held up. */
	RIVAL_ENDING,
};

struct round_plan {
	enum rival_sort sort;
	/* This is the operation's index. */
	int victim;
	/* Only a borrowed rival has one. */
	struct field field;
};

/* Makes @program the first input of a round. */
void rival_start(struct program *program, const struct round_plan *plan,
		 uint64_t seed);
/* Fills in the round's next input, or returns false if no round is under way. */
bool rival_go_on(struct program *program, uint64_t seed);

/* Says whether the next run is the first of a round. */
bool rival_is_at_base(void);
/* Says whether that run is also to pass its plain accesses to rival_note_access(). */
bool rival_is_aiming(void);
/* Says whether the next run only repeats the round's first with one more switch. */
bool rival_is_probing(void);
/* For such a run, this may take the place of rival_note(). */
void rival_note_site(uintptr_t site);

/* These ignore a run whose input came from elsewhere. */
void rival_begin_run(void);
void rival_note(const struct step_place *place);
void rival_note_access(uintptr_t address);
void rival_end_run(const struct run_result *result);

#endif
