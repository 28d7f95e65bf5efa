// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "command/front/json.h"

#include <string.h>

#include "command/front/util.h"

json_t *json_text(const char *text)
{
	if (!text)
		return json_null();
	return json_string(text) ?: json_string(printable(text));
}

json_t *json_result(void)
{
	return json_pack("{si sf s[]}", "executions", 0, "seconds", 0.0,
			 "findings");
}

void json_merge(json_t *total, json_t *more)
{
	const char *key;
	json_t *value;

	json_object_foreach(more, key, value) {
		json_t *sum = json_object_get(total, key);

		if (!sum)
			json_object_set(total, key, value);
		else if (json_is_array(sum))
			json_array_extend(sum, value);
		else if (!strcmp(key, "executions"))
			json_integer_set(sum,
					 json_integer_value(sum) +
						 json_integer_value(value));
		else if (!strcmp(key, "seconds"))
			json_real_set(sum, json_real_value(sum) +
						   json_number_value(value));
	}
}

void json_print(const json_t *result)
{
	json_dumpf(result, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
	putchar('\n');
}
