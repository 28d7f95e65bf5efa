/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Fault injection. A fault site is a place, such as an allocation or a firmware
 * command, that a program can make fail. The program says which visit to the
 * site fails, so the same call fails in every replay.
 */
#ifndef CQFUZZ_CHECK_FAULT_H
#define CQFUZZ_CHECK_FAULT_H

#include "program/vocabulary.h"

#define DEFINE_FAULT_SITE(id, text)                                   \
	static const struct fault_site id##_fault = { .name = #id,    \
						      .help = text }; \
	TABLE_ADD(cqfuzz_fault_sites, id##_fault)

/* The generator picks such a site only for a target that names it. */
#define DEFINE_OPTIONAL_FAULT_SITE(id, text)                                 \
	static const struct fault_site id##_fault = { .name = #id,           \
						      .help = text,          \
						      .is_optional = true }; \
	TABLE_ADD(cqfuzz_fault_sites, id##_fault)

/*
 * Every program has to parse in every build. So a site whose code is only in
 * some builds is defined with this in a file that all have, and declared there.
 */
#define DEFINE_SHARED_FAULT_SITE(id, text)                                  \
	const struct fault_site id##_fault = { .name = #id, .help = text }; \
	TABLE_ADD(cqfuzz_fault_sites, id##_fault)
#define DECLARE_FAULT_SITE(id) extern const struct fault_site id##_fault

/*
 * Counts a visit to @site, and returns whether the program makes this visit
 * fail. It is not a scheduling point.
 */
bool fault_strikes(const struct fault_site *site);

/* The phase of a run decides which of the program's faults may be injected. */
enum fault_window {
	/* No fault is injected. A run starts and ends in this state. */
	FAULTS_NOWHERE,
	/*
	 * Only the faults that the program places in ACTOR_INIT are injected.
	 */
	FAULTS_IN_INIT,
	/* All other faults are injected, in every actor but ACTOR_INIT. */
	FAULTS_BEYOND_INIT,
};

/* Returns whether a fault was injected in the window that this call ends. */
bool fault_set_window(enum fault_window window);

#endif
