/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * `cqfuzz review` tells its workers what to steer towards in a file, which has
 * lines of two forms:
 *
 *   target NAME            programs of this target may be tried
 *   lines FIRST LAST PATH  a function that the patches change
 *
 * `cqfuzz fuzz` never names such a file.
 */
#ifndef CQFUZZ_SEARCH_FOCUS_FILE_H
#define CQFUZZ_SEARCH_FOCUS_FILE_H

#define FOCUS_VARIABLE "CQFUZZ_FOCUS"
#define FOCUS_TARGET "target "
#define FOCUS_LINES "lines "

#endif
