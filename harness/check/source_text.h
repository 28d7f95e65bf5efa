/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * This module reads the source lines that frames name, as they were built. A
 * file that is missing is no error: its callers then do without its text.
 */
#ifndef CQFUZZ_CHECK_SOURCE_TEXT_H
#define CQFUZZ_CHECK_SOURCE_TEXT_H

/* Sets the folder that the file names of frames are relative to. */
void source_set_root(const char *root);

/* Returns the line without its newline, or NULL. It is never freed. */
const char *source_line(const char *name, unsigned int line);

#endif
