/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * This module draws a call tree as the "CPU0 / CPU1" diagram of kernel commit
 * messages. No line is wider than REPORT_WIDTH.
 */
#ifndef CQFUZZ_REPORT_DIAGRAM_H
#define CQFUZZ_REPORT_DIAGRAM_H

#include "report/call_tree.h"

void diagram_print(FILE *out, const struct call_tree *tree);

/*
 * Gives the columns' titles, and the column of each row, which is -1 for a row
 * that goes across all. Returns the number of columns.
 */
unsigned int diagram_columns(const struct call_tree *tree,
			     struct phrase titles[SIM_MAX_CPUS], int *columns);

#endif
