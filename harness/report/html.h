/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * This module writes a finding as one HTML page, which needs no other file and
 * no network. A user's text stays text in it.
 */
#ifndef CQFUZZ_REPORT_HTML_H
#define CQFUZZ_REPORT_HTML_H

#include "report/timeline.h"

/* The caller frees the result. */
char *html_page(const struct timeline *timeline, const char *explanation);

#endif
