/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * What part a source file plays in a run. Signatures and reports name the
 * functions of drivers, consumers and the code under test, and skip the rest.
 *
 * The build forces this header into each file of kernel code and defines
 * the three SOURCE_ macros for it, which the file then records in a table.
 * So no path is ever interpreted, and moving a file renames no finding.
 */
#ifdef SOURCE_ROLE
#include "check/loop_hooks.h"
#endif

#ifndef CQFUZZ_CHECK_SOURCE_ROLE_H
#define CQFUZZ_CHECK_SOURCE_ROLE_H

enum source_role {
	/*
	 * The simulator, the detectors and libc have this role, and record
	 * nothing.
	 */
	ROLE_RUNTIME,
	/*
	 * The adapter, the completion audit and the stand-ins for Linux are
	 * models.
	 */
	ROLE_MODEL,
	/*
	 * Locks, containers and the inline functions of headers are primitives.
	 */
	ROLE_PRIMITIVE,
	ROLE_DRIVER,
	ROLE_CONSUMER,
	ROLE_MODULE,
	ROLE_TESTED,
};

struct source_record {
	const char *name;
	enum source_role role;
	/* The optional subsystem that the file belongs to, or "". */
	const char *subsystem;
};

#endif

/* This is outside the guard, which a precompiled header may have set already. */
#if defined(SOURCE_ROLE) && !defined(SOURCE_IS_RECORDED)
#define SOURCE_IS_RECORDED
static const struct source_record cqfuzz_source_record
	__attribute__((__used__, __retain__, __section__("cqfuzz_sources"))) = {
		SOURCE_NAME, SOURCE_ROLE, SOURCE_SUBSYSTEM
	};
#endif
