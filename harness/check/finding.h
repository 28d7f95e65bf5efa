/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* What went wrong in a run, and how detectors say so. */
#ifndef CQFUZZ_CHECK_FINDING_H
#define CQFUZZ_CHECK_FINDING_H

#include "sim/trace.h"

#define FINDING_MAX_PARTIES 8
#define RUN_MAX_FINDINGS 8

/* One side of a finding: "freed by", "earlier write by", "waits for ...". */
struct finding_party {
	char role[64];
	struct moment when;
};

struct finding {
	/* Lower case with hyphens: "use-after-free". Stable once released. */
	const char *kind;
	/* The kind and the functions involved, with no spaces. */
	char signature[256];
	char message[320];
	/* What was touched, and the heap block around it, if there is one. */
	uintptr_t address;
	uintptr_t block;
	size_t block_size;
	/* The block's name in the program ("cq0"), or empty. */
	char block_name[32];
	/* The first is where it was noticed, and "allocated by" is the last. */
	unsigned int nr_parties;
	struct finding_party parties[FINDING_MAX_PARTIES];
	/* The run's settings and faults made this an entry of the known list. */
	bool known;
};

/* The kind for a hole in cqfuzz itself, as opposed to a bug in what it runs. */
#define FINDING_HARNESS_GAP "harness-gap"

/*
 * Ends the run with a finding at the caller. @object, which may be NULL, is
 * what it is about. Works in an actor and in a final check.
 */
NORETURN void check_fail(const char *kind, const volatile void *object,
			 const char *fmt, ...) PRINTF_LIKE(3, 4);

/*
 * The same with a second party, whose function joins the signature: @role is,
 * say, "queued by". In a final check it is the only party.
 */
NORETURN void check_fail_with(const char *kind, const volatile void *object,
			      const char *role, const struct moment *other,
			      const char *fmt, ...) PRINTF_LIKE(5, 6);

/* WARN(). Returns only if the warning was excused or is known. */
void check_warn(const char *file, int line, const char *text);

/*
 * An injected fault has a warning as its documented answer: lets the running
 * actor get away with up to @count of them until its next sim_begin(). A later
 * call replaces the count.
 */
void check_excuse_warnings(unsigned int count);

/*
 * A final check runs, outside any actor, once the world has come to rest, to find
 * what was left undone. Memory leaks are looked for after all of these.
 */
struct final_check {
	void (*run)(void);
};

#define DEFINE_FINAL_CHECK(fn)                                            \
	static const struct final_check fn##_final_check = { .run = fn }; \
	TABLE_ADD(cqfuzz_final_checks, fn##_final_check)

#endif
