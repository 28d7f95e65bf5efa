/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * The one place that decodes UTF-8. It takes any bytes, and does not depend on
 * the user's locale.
 */
#ifndef CQFUZZ_BASE_UTF8_H
#define CQFUZZ_BASE_UTF8_H

#include "base/types.h"

#define UTF8_LAST_CHARACTER 0x10ffff

/*
 * Returns the character at @text, and its size in @length. A byte that starts no
 * character gives a value above UTF8_LAST_CHARACTER, and a size of 1.
 */
uint32_t utf8_decode(const char *text, const char *end, size_t *length);

/*
 * Returns a copy for the caller to free, with U+FFFD in place of each NUL and
 * each byte that is not UTF-8.
 */
char *utf8_repair(const char *bytes, size_t size);

#endif
