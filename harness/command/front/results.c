// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* cqfuzz confirm --results: checks the simulator's results against a real kernel's. */
#include <errno.h>

#include "command/front/export.h"

#define STEP_RESULT "repro: step "

/* Returns an object that maps the number of each step to its result. */
static json_t *results_in(const char *log)
{
	json_t *results = json_object();

	while ((log = strstr(log, STEP_RESULT))) {
		char *end;
		const long step = strtol(log + strlen(STEP_RESULT), &end, 10);

		if (!strncmp(end, " gives ", strlen(" gives ")))
			json_object_set_new(
				results, format("%ld", step),
				json_integer(strtol(end + strlen(" gives "),
						    NULL, 10)));
		log = end;
	}
	return results;
}

static const char *describe(const json_t *result)
{
	const int value = (int)json_integer_value(result);

	if (!result)
		return "nothing";
	return value < 0 && strerrorname_np(-value) ?
		       format("-%s", strerrorname_np(-value)) :
		       format("%d", value);
}

/* A shell command tells only that it has failed, which the reproducer calls -EIO. */
static bool agree(const json_t *simulated, const json_t *real)
{
	return json_equal(simulated, real) ||
	       (json_integer_value(real) == -EIO &&
		json_integer_value(simulated) < 0);
}

/* Returns a sentence on the first step that differs, or NULL. */
static const char *first_difference(const json_t *plan, const json_t *results)
{
	json_t *step;
	size_t i;

	json_array_foreach(json_object_get(plan, "steps"), i, step) {
		const json_t *simulated = json_object_get(step, "result");
		const json_t *real = json_object_get(
			results, format("%d", number_of(step, "number")));

		if (simulated && !agree(simulated, real))
			return format(
				"%s: \"%s\" gives %s in the simulator, and %s in the kernel",
				text_of(plan, "file"), text_of(step, "text"),
				describe(simulated), describe(real));
	}
	return NULL;
}

enum exit_code results_compare(const struct export *export, const char *log,
			       json_t *answer)
{
	FILE *out = export->options->json ? stderr : stdout;
	const json_t *results = results_in(log);
	struct strings differences = { 0 };
	int compared = 0;
	json_t *plan;
	size_t i;

	json_array_foreach(export->plans, i, plan) {
		const char *difference = first_difference(plan, results);

		if (json_object_get(plan, "is_inexact"))
			continue;
		compared++;
		if (difference) {
			strings_add(&differences, difference);
			fprintf(out, "%s\n", difference);
		}
	}
	fprintf(out,
		"%d of %d programs agree. %zu more could not be run there as they are.\n",
		compared - (int)differences.count, compared,
		json_array_size(export->plans) - compared);
	json_object_set_new(answer, "results",
			    json_pack("{si so}", "compared", compared,
				      "differences",
				      json_strings(&differences)));
	return differences.count ? EXIT_FINDING : EXIT_CLEAN;
}
