/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Tests the "party" and "step" conditions of the known list, which say how a
 * finding came about: who touched the memory in which statement, and which steps
 * came before, in which order. A signature alone cannot tell a known bug from a
 * new one in the same functions.
 *
 * These calls take the first of an entry's conditions, and skip those of other
 * kinds. They must be made while the finding's run is still under way.
 */
#ifndef CQFUZZ_SEARCH_KNOWN_CAUSE_H
#define CQFUZZ_SEARCH_KNOWN_CAUSE_H

#include "search/known_condition.h"

/* Each "when party" must fit a party of its own, and no "unless party" any. */
bool known_parties_fit(const struct known_condition *conditions,
		       const struct finding *finding);

/* A "fault" line that names a place asks for a strike with such a stack. */
bool known_faults_fit(const struct known_condition *conditions);

/*
 * The "when step" lines must have happened in their order, with no "unless step"
 * at its place between them. All must be on one heap block, which is the
 * finding's own, or points to it, or is pointed to by it.
 */
bool known_steps_fit(const struct known_condition *conditions,
		     const struct finding *finding);

#endif
