/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * A finding is something that went wrong in a run. This header describes one,
 * and has the calls by which a detector anywhere in the harness reports it.
 * Each finding gets a signature, which stays the same across runs, sanitizers
 * and edits that keep the functions involved.
 */
#ifndef CQFUZZ_CHECK_FINDING_H
#define CQFUZZ_CHECK_FINDING_H

#include "check/access.h"
#include "sim/trace.h"

#define FINDING_MAX_PARTIES 8
#define RUN_MAX_FINDINGS 8

/*
 * A party is one side of a finding, like one stack in a KASAN report. Its role
 * reads "freed by", "earlier write by" or "waits for ...".
 */
struct finding_party {
	char role[64];
	struct moment when;
	/* This says what the party did to the memory, if it touched any. */
	enum access_type access;
};

struct finding {
	/*
	 * A kind reads like "use-after-free", and never changes once released.
	 */
	const char *kind;
	/*
	 * The signature joins the kind and the functions involved, without
	 * spaces.
	 */
	char signature[256];
	char message[320];
	/*
	 * These give the memory involved, and the heap block around it, if any.
	 */
	uintptr_t address;
	uintptr_t block;
	size_t block_size;
	/*
	 * The program calls the block by this name ("cq0"), which may be empty.
	 */
	char block_name[32];
	/*
	 * The first party noticed the finding, and "allocated by" comes last.
	 */
	unsigned int nr_parties;
	struct finding_party parties[FINDING_MAX_PARTIES];
	/*
	 * The kernel is intact, as after a data race, a warning or a wrong order of
	 * locks. A run goes on past such a finding if it is known.
	 */
	bool is_survivable;
	/* This is set if the finding matches an entry of the known list. */
	bool known;
};

/*
 * This kind means that cqfuzz lacks something which the run needed. It says
 * nothing about the code under test.
 */
#define FINDING_HARNESS_GAP "harness-gap"

/*
 * Ends the run with a finding at the caller, which is an actor or a final
 * check. @object is the memory that the finding is about, and may be NULL.
 * @other is a second party, whose function joins the signature, and @role says
 * what it did, such as "queued by". In a final check it is the only party.
 */
NORETURN void check_fail_with(const char *kind, const volatile void *object,
			      const char *role, const struct moment *other,
			      const char *fmt, ...) PRINTF_LIKE(5, 6);

/* This is for a finding that leaves the kernel intact. If it is known, the run goes on. */
void check_report_with(const char *kind, const volatile void *object,
		       const char *role, const struct moment *other,
		       const char *fmt, ...) PRINTF_LIKE(5, 6);

/* This ends the run with a finding that has no second party. */
#define check_fail(kind, object, ...) \
	check_fail_with(kind, object, NULL, NULL, __VA_ARGS__)

/* Reports a WARN(). It returns only if the warning is excused or known. */
void check_warn(const char *file, int line, const char *text);

/*
 * This describes a warning that is the documented answer to an injected fault.
 * Both members are shell patterns, which may have alternatives as in "@(a|b)".
 */
struct fault_warning {
	/* A fault must have struck at such a site. NULL asks for no fault. */
	const char *sites;
	/* This matches the format of a WARN(), or the condition of a WARN_ON(). */
	const char *text;
};

#define DEFINE_FAULT_WARNING(id, ...)                                     \
	static const struct fault_warning id##_warning = { __VA_ARGS__ }; \
	TABLE_ADD(cqfuzz_fault_warnings, id##_warning)

/*
 * Lets the running actor raise up to @count such warnings before its next
 * sim_begin(). Any other warning is still a finding. A later call replaces the
 * count.
 */
void check_excuse_warnings(unsigned int count);

/*
 * A final check looks for what was left undone. It runs outside any actor, once
 * all of them are idle. The search for memory leaks comes after all of them.
 */
struct final_check {
	void (*run)(void);
};

#define DEFINE_FINAL_CHECK(fn)                                            \
	static const struct final_check fn##_final_check = { .run = fn }; \
	TABLE_ADD(cqfuzz_final_checks, fn##_final_check)

#endif
