/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Chooses the steps of a round (rival.h) before which its rival comes. Each such run is
 * a probe.
 *
 * A window mostly lies where the outcome changes. Before it the rival finds no object,
 * say, and after it a complete one. So bisecting between steps with different outcomes
 * comes to a window of one step in hundreds within ten runs.
 */
#ifndef CQFUZZ_SEARCH_LIBFUZZER_PROBES_H
#define CQFUZZ_SEARCH_LIBFUZZER_PROBES_H

#include "sim/step_place.h"

enum probe_plan {
	/* This tries the first step and the aims, and then bisects. */
	PROBE_TO_BISECT,
	PROBE_AIMS_ONLY,
	/* This tries the steps whose sites have had the fewest probes in all rounds. */
	PROBE_EVERY_SITE,
};

void probes_begin_round(enum probe_plan plan);

/* The round's first run offers its steps. An aim is next to memory that the rival uses. */
void probes_forget_steps(void);
void probes_offer(const struct step_place *step, bool is_aim);
/* Rivals of one @kind share their counts. Returns whether any step has not met that kind. */
bool probes_meet(uint64_t kind);

/* Returns the step of the next probe, or NULL to end the round. */
const struct step_place *probes_choose(uint64_t seed);
/* Call it after each run of the round. One that @failed has ended early. */
void probes_note_result(uint64_t outcome, bool failed);

#endif
