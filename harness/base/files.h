/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * Files and folders. A function that has no way to report a failure ends the
 * process with a message.
 */
#ifndef CQFUZZ_BASE_FILES_H
#define CQFUZZ_BASE_FILES_H

#include "base/text.h"

bool exists(const char *path);
bool is_folder(const char *path);
/* Works like mkdir -p, and sets errno if it fails. */
bool make_folders(const char *path);
/* Removes what it can, and follows no symbolic link. */
void remove_tree(const char *path);
/* Returns the names in a folder, sorted, without the hidden ones. */
struct strings folder_list(const char *path);

/* Makes a nameless file that holds @text, open at its start and closed on exec. */
int memory_file(const char *text, size_t size);
/* Returns all of a seekable file, with a NUL after it. */
char *read_whole(int fd);
char *file_text(const char *path);
void file_write(const char *path, const char *text);

#endif
