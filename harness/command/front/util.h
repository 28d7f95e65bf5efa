/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Strings and files. The front end is short-lived, and frees few of these. */
#ifndef CQFUZZ_COMMAND_FRONT_UTIL_H
#define CQFUZZ_COMMAND_FRONT_UTIL_H

#include <stdio.h>

#include "command/options.h"

/* "cqfuzz: MESSAGE" on stderr. */
void say(const char *fmt, ...) PRINTF_LIKE(1, 2);
NORETURN void die(enum exit_code code, const char *fmt, ...) PRINTF_LIKE(2, 3);
/* Adds errno's text, and exits with EXIT_USAGE. */
NORETURN void die_errno(const char *fmt, ...) PRINTF_LIKE(1, 2);

/* These exit if memory runs out. */
char *format(const char *fmt, ...) PRINTF_LIKE(1, 2);
void *allocate(size_t count, size_t size);

/* Always ends with NULL once it has an item, so it can serve as an argv. */
struct strings {
	const char **items;
	unsigned int count;
};

void strings_add(struct strings *list, const char *item);
void strings_add_all(struct strings *list, const char *const *items);
bool strings_have(const struct strings *list, const char *item);
#define STRINGS(...) ((const char *const[]){ __VA_ARGS__, NULL })

bool starts_with(const char *text, const char *prefix);
/* For names in the cache: 16 hexadecimal digits. */
char *short_hash(const char *text);
/* As a shell needs it, to read it as one word. */
char *shell_quote(const char *text);
/* With "?" for each byte that JSON or a terminal could not take. */
char *printable(const char *text);

bool exists(const char *path);
bool is_folder(const char *path);
/* Like mkdir -p. Sets errno. */
bool make_folders(const char *path);
void remove_tree(const char *path);

/* A nameless file that holds @text, open at its start, and closed on exec. */
int memory_file(const char *text, size_t size);
/* All of a seekable file, with a NUL after it. */
char *read_whole(int fd);

#endif
