/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Text that keeps within a width. */
#ifndef CQFUZZ_REPORT_WRAP_H
#define CQFUZZ_REPORT_WRAP_H

#include "report/report.h"

/* Columns, from 0. */
struct margins {
	unsigned int first;
	/* Where the second and later lines start. */
	unsigned int rest;
	unsigned int right;
};

/*
 * Breaks at spaces, or else after punctuation. A word that is too long for its
 * place overhangs it, but no line is ever wider than REPORT_WIDTH.
 */
void wrap_text(FILE *out, struct margins margins, const char *text);

/* A paragraph from column @indent to REPORT_WIDTH, with a hanging indent. */
void wrap_printf(FILE *out, unsigned int indent, unsigned int hang,
		 const char *fmt, ...) PRINTF_LIKE(4, 5);

#endif
