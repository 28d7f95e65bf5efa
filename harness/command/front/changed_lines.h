/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Tells which of the code that the user gave has run, so that a clean result
 * never passes in silence over the rest: patched files that the build does not
 * compile, changed lines that no run reached, and functions of a module that
 * nothing called.
 *
 * In a patched build, the compiler gives the changed files counters for their
 * lines. libFuzzer never sees those, so the search is not steered by them.
 */
#ifndef CQFUZZ_COMMAND_FRONT_CHANGED_LINES_H
#define CQFUZZ_COMMAND_FRONT_CHANGED_LINES_H

#include "base/json.h"
#include "command/front/build.h"
#include "command/front/changed_file.h"

struct changed_lines {
	/* These count the changed lines with code in built files, and those that ran. */
	unsigned int total, run;
	/* Each item is a sentence about a file, a range of lines or a function. */
	struct strings unexercised;
	/* This has an item for each of those, which is empty if the reason is unknown. */
	struct strings reasons;
	struct changed_file *files;
	unsigned int nr_files;
};

/* Makes the processes that are started from @build leave their counters behind. */
void changed_lines_watch(struct build *build);

/*
 * Call this once those processes have ended. A line has run if it did in any of
 * @builds. The result is empty for code with no patch and no module.
 */
struct changed_lines
changed_lines_measure(const struct build builds[NR_SANITIZERS]);

/* Prints a few lines about what did not run, or nothing if all of it did. */
void changed_lines_print(FILE *out, const struct changed_lines *lines);
/* Sets the member "unexercised" of @result. */
void changed_lines_add_json(json_t *result, const struct changed_lines *lines);

#endif
