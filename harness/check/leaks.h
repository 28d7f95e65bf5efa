/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The leak detector. A run tears down all that it made, so any block that is
 * left over is a leak. Of a group of leaked blocks, the report names the one
 * that keeps the others alive.
 */
#ifndef CQFUZZ_CHECK_LEAKS_H
#define CQFUZZ_CHECK_LEAKS_H

/* Reports a block that is neither freed nor excused. It runs last of all. */
void leaks_check(void);

/* For a final check: excuses each block that points to the excused @object. */
void leaks_excuse_index_entries(const void *object);
/* This is for a model that cannot tell which blocks a fault has stranded. */
void leaks_excuse_all(void);

#endif
