/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Folders of the cache, which several commands may use at once. */
#ifndef CQFUZZ_COMMAND_FRONT_FOLDER_H
#define CQFUZZ_COMMAND_FRONT_FOLDER_H

#include "command/front/util.h"

/* The names in it, sorted, without hidden ones. */
struct strings folder_list(const char *path);

/*
 * Makes the folder and locks it, until the result is closed. @busy, if not
 * NULL, is said when that means waiting.
 */
int folder_lock(const char *path, const char *busy);

/* Marks it as in use for as long as this process lives, across exec too. */
void folder_hold(const char *path);
void folder_remove_if_unused(const char *path);

/* Removes all but the @keep folders in @parent that were held last. */
void folder_prune(const char *parent, unsigned int keep);

#endif
