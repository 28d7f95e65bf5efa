/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* These sources of inputs each begin a round with one sort of rival (rival.h). */
#ifndef CQFUZZ_SEARCH_LIBFUZZER_RIVAL_SOURCES_H
#define CQFUZZ_SEARCH_LIBFUZZER_RIVAL_SOURCES_H

#include "search/libfuzzer/sources.h"

/* One that returns false has left @next as it was. */
bool source_nearby_rival(struct input *next, const struct offer *offer);
/* This first has each pioneer surveyed, since it picks from what those runs show. */
bool source_borrowed_rival(struct input *next, const struct offer *offer);
bool source_ending(struct input *next, const struct offer *offer);

#endif
