/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* The argument of --linux: a tree, or a tarball of one. It is only read. */
#ifndef CQFUZZ_COMMAND_FRONT_TREE_H
#define CQFUZZ_COMMAND_FRONT_TREE_H

/* These exit with a message if @path is neither. */

/* The name of its folder in the cache. */
const char *tree_key(const char *path);
/* The tree's absolute path. A tarball is unpacked, once, into locked @home. */
const char *tree_open(const char *path, const char *home);

/* "6.12.57" */
const char *tree_version(const char *tree);

#endif
