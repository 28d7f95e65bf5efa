/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/*
 * What all JSON output shares: strings that are valid whatever bytes they came
 * from, and one layout. These functions are inline because the fuzz targets link
 * all of base/, but not jansson. Those that make a value return a new reference.
 */
#ifndef CQFUZZ_BASE_JSON_H
#define CQFUZZ_BASE_JSON_H

#include <jansson.h>

#include "base/text.h"
#include "base/utf8.h"

/* Each byte that is not UTF-8 becomes U+FFFD. */
static inline json_t *json_bytes(const char *bytes, size_t size)
{
	char *clean = utf8_repair(bytes, size);
	json_t *string = json_string(clean);

	free(clean);
	return string;
}

/* A @text of NULL gives JSON's null. */
static inline json_t *json_text(const char *text)
{
	return text ? json_bytes(text, strlen(text)) : json_null();
}

static inline json_t *json_strings(const struct strings *list)
{
	json_t *array = json_array();

	for (unsigned int i = 0; i < list->count; i++)
		json_array_append_new(array, json_text(list->items[i]));
	return array;
}

/* These give NULL or 0 for a member that is missing or of another type. */
static inline const char *text_of(const json_t *object, const char *key)
{
	return json_string_value(json_object_get(object, key));
}

static inline int number_of(const json_t *object, const char *key)
{
	return (int)json_integer_value(json_object_get(object, key));
}

/* Makes an object with the members that every command prints. */
static inline json_t *json_result(void)
{
	return json_pack("{si sf s[]}", "executions", 0, "seconds", 0.0,
			 "findings");
}

static inline void json_print(const json_t *result)
{
	json_dumpf(result, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
	putchar('\n');
	json_was_printed = true;
}

#endif
