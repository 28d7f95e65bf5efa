/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Names each step of a run as a switch would, so that a later run can stop there. */
#ifndef CQFUZZ_SEARCH_PLACES_H
#define CQFUZZ_SEARCH_PLACES_H

#include "sim/step_place.h"

void places_begin_run(void);
/* Call it once for each point of the run. The result lasts until the next call. */
const struct step_place *place_of_step(enum sim_point point,
				       const volatile void *object,
				       uintptr_t site);

#endif
