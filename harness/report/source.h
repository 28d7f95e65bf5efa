/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* The text of the files that frames name. */
#ifndef CQFUZZ_REPORT_SOURCE_H
#define CQFUZZ_REPORT_SOURCE_H

#include "check/symbols.h"
#include "report/report.h"

/* The folder that frames' file names are relative to. */
void source_set_root(const char *root);

/* Without its newline, for the life of the process. NULL if there is none. */
const char *source_line(const char *name, unsigned int line);

/* What @frame was doing, on one line. Empty if the source is not at hand. */
struct phrase source_statement(const struct frame *frame);

#endif
