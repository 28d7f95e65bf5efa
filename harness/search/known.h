/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The known list holds findings that are already understood, so that a search
 * can go on past them. An entry matches a finding if one of its signature
 * patterns does and all of its conditions hold. docs/cli.md gives the format.
 */
#ifndef CQFUZZ_SEARCH_KNOWN_H
#define CQFUZZ_SEARCH_KNOWN_H

#include "check/finding.h"
#include "program/file.h"
#include "program/program.h"

struct known_list;

/*
 * Returns NULL, with @error set, if the list cannot be read or has a mistake. A
 * list lasts as long as the process.
 */
struct known_list *known_load(const char *path, struct program_error *error);

/*
 * Returns why @finding is known in this run of @program, or NULL if it is new.
 * @list may be NULL. @faults_struck comes from struct run_result. Call it as the
 * finding is made, in a run that step_log.h has followed from its start.
 */
const char *known_reason(const struct known_list *list,
			 const struct finding *finding,
			 const struct program *program, uint32_t faults_struck);

/*
 * Returns whether @signature is a symptom of the bug that @reason describes.
 * Entries are about one bug if their reasons start with the same "name:".
 */
bool known_is_symptom(const struct known_list *list, const char *signature,
		      const char *reason);

#endif
