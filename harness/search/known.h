/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* The list of findings that are already understood; docs/cli.md has its format. */
#ifndef CQFUZZ_SEARCH_KNOWN_H
#define CQFUZZ_SEARCH_KNOWN_H

#include "check/finding.h"
#include "check/finding.h"
#include "program/file.h"
#include "program/program.h"

struct known_list;

/* Both return NULL, with @error set, if the list is wrong. */
struct known_list *known_load(const char *path, struct program_error *error);
struct known_list *known_parse(const char *text, struct program_error *error);
void known_free(struct known_list *list);

/*
 * Why @finding is known in this run of @program, or NULL if it is new. @list
 * may be NULL. @faults_struck is that of struct run_result.
 */
const char *known_reason(const struct known_list *list,
			 const struct finding *finding,
			 const struct program *program, uint32_t faults_struck);

#endif
