/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* The front end's JSON. */
#ifndef CQFUZZ_COMMAND_FRONT_JSON_H
#define CQFUZZ_COMMAND_FRONT_JSON_H

#include <jansson.h>

/* Takes any bytes. NULL gives JSON's null. */
json_t *json_text(const char *text);

/* With "executions", "seconds" and "findings", which every command prints. */
json_t *json_result(void);

/*
 * Adds up the counts of two results and joins their lists. Of any other member,
 * the one in @total stays.
 */
void json_merge(json_t *total, json_t *more);

void json_print(const json_t *result);

#endif
