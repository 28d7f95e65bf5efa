/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Turns a corpus into short programs, each with just the operations that one edge
 * needs. A search spends its time better on those: they run faster, and a mutation
 * is likelier to touch what matters. ci/prune.sh asks for this, by naming a folder
 * in the environment. The target then reads its inputs, and does not search.
 */
#ifndef CQFUZZ_SEARCH_LIBFUZZER_DISTIL_H
#define CQFUZZ_SEARCH_LIBFUZZER_DISTIL_H

#include "program/program.h"

#define DISTIL_VARIABLE "CQFUZZ_DISTIL_INTO"

/*
 * Saves a part of @program in @folder for each edge that no saved program reaches.
 * @runs_clean runs a program, and says whether it is fit to be a seed.
 */
void distil(const struct program *program, const char *folder,
	    bool (*runs_clean)(const struct program *program));

#endif
