/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Kernel-side scenarios, each with the verdict that it has to get. A file
 * NAME_scenarios.c defines scenarios[], and becomes the program NAME_test.
 */
#ifndef CQFUZZ_TESTS_SCENARIO_H
#define CQFUZZ_TESTS_SCENARIO_H

#include "check/finding.h"
#include "sim/sim.h"

enum expectation {
	/* In the default schedule: that finding, or none. */
	IN_ORDER,
	/* No finding in any of many schedules. */
	NEVER,
	/* That finding in at least one of them, and no other in any. */
	SOMETIMES,
	/* The same, under ThreadSanitizer; otherwise none. */
	UNDER_TSAN,
	/* The same, but not run with real threads. */
	UNDER_TSAN_IN_TURNS,
	/* In the default schedule, under AddressSanitizer; otherwise not run. */
	UNDER_ASAN,
};

struct scenario {
	const char *name;
	void (*run)(void);
	/* A kind or a signature, or several that may occur. NULL for none. */
	const char *finding;
	enum expectation expectation;
};

#define QUIET(fn) { #fn, fn, NULL, IN_ORDER }
#define FINDS(fn, kind) { #fn, fn, kind, IN_ORDER }
#define HOLDS(fn) { #fn, fn, NULL, NEVER }
#define MAY_FIND(fn, kind) { #fn, fn, kind, SOMETIMES }
#define RACES(fn) { #fn, fn, "data-race", UNDER_TSAN }
#define RACES_IN_TURNS(fn) { #fn, fn, "data-race", UNDER_TSAN_IN_TURNS }
#define RACES_AS(fn, sites) { #fn, fn, "data-race:" sites, UNDER_TSAN }
#define ASAN_FINDS(fn, kind) { #fn, fn, kind, UNDER_ASAN }

#define EXPECT(condition)                                              \
	do {                                                           \
		if (!(condition))                                      \
			check_fail("expectation", NULL, "line %d: %s", \
				   __LINE__, #condition);              \
	} while (0)

/* Ends with a NULL name. */
extern const struct scenario scenarios[];

#endif
