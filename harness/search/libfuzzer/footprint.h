/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Notes which memory each operation of one run touches, together with the interrupts and
 * work that it sets off. The memory is named so that it can be compared between programs.
 */
#ifndef CQFUZZ_SEARCH_LIBFUZZER_FOOTPRINT_H
#define CQFUZZ_SEARCH_LIBFUZZER_FOOTPRINT_H

#include "check/access.h"
#include "program/program.h"
#include "sim/step_place.h"

/* Whoever touches a block also touches this offset, and whoever frees it writes there. */
#define WHOLE_BLOCK UINT32_MAX

/* A field is an offset in the blocks of one size. For a static variable the size is 0. */
struct field {
	uint32_t size, offset;
};

struct touch {
	struct field field;
	/* These are hashes of the calls that allocated the block, and of those that touch it. */
	uint32_t origin, path;
	/* Each spinlock and mutex that is held sets one bit. */
	uint64_t locks;
	/* This is the index of the operation that is to blame. */
	int op;
	bool writes;
	/* The same operation allocated the block. */
	bool is_fresh;
	/* It is not the task's own, but comes from an interrupt or a worker. */
	bool is_deferred;
};

struct footprint {
	/* A path that touches a field again is here only once. */
	const struct touch *touches;
	unsigned int nr_touches;
	/* Each operation took its last step at this count, or took none if it is 0. */
	unsigned int last_steps[PROGRAM_MAX_OPS];
};

bool field_has(struct field field, uintptr_t address);

/* The run must keep stacks. */
void footprint_begin_run(const struct program *program);
void footprint_note_step(const struct step_place *place);
/* This has the form of access_watcher. */
void footprint_note_access(uintptr_t address, enum access_type type,
			   uintptr_t pc);
/* The result lasts until the next run. */
const struct footprint *footprint_of_run(void);

#endif
