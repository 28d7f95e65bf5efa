// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "program/target.h"

#include <stdio.h>
#include <string.h>

#include "program/builder.h"

bool target_has_op(const struct target *target, const struct op_def *def)
{
	const char *needed = def->subsystems;

	while (needed && *needed) {
		const size_t length = strcspn(needed, " ");

		if (!target || !list_has(target->subsystems, needed, length))
			return false;
		needed += length + !!needed[length];
	}
	return true;
}

bool target_has_fault_site(const struct target *target,
			   const struct fault_site *site)
{
	if (!target || !target->faults)
		return !site->is_optional;
	return list_has(target->faults, site->name, strlen(site->name));
}

/* Returns the set of the choices of @arg that the target's "device" lists. */
static uint32_t listed_choices(const struct target *target,
			       const struct arg_def *arg)
{
	uint32_t listed = 0;

	if (!target || !target->device || arg->kind != ARG_CHOICE)
		return 0;
	for (unsigned int i = 0; arg->choices[i]; i++) {
		char word[2 * PROGRAM_MAX_NAME];

		snprintf(word, sizeof(word), "%s=%s", arg->name,
			 arg->choices[i]);
		if (list_has(target->device, word, strlen(word)))
			listed |= 1U << i;
	}
	return listed;
}

static bool is_free(const struct target *target, const struct arg_def *arg)
{
	if (!target || !target->device)
		return !arg->subsystems;
	return list_has(target->device, arg->name, strlen(arg->name));
}

bool target_varies(const struct target *target, unsigned int index)
{
	const struct arg_def *arg = &vocabulary()->device_options[index]->arg;

	return is_free(target, arg) ||
	       __builtin_popcount(listed_choices(target, arg)) > 1;
}

void target_choose_option(struct program *program, unsigned int index,
			  struct rng *rng)
{
	const struct arg_def *arg = &vocabulary()->device_options[index]->arg;
	unsigned int total = 0;

	if (is_free(program->target, arg))
		program->device[index] = choose_value(rng, arg);
	for (uint32_t left = listed_choices(program->target, arg); left;
	     left &= left - 1)
		if (pick_weighted(rng, 1, &total))
			program->device[index] = __builtin_ctz(left);
}

void target_fix_options(struct program *program, struct rng *rng)
{
	const struct vocabulary *words = vocabulary();

	for (unsigned int i = 0; i < words->nr_device_options; i++)
		if (listed_choices(program->target,
				   &words->device_options[i]->arg))
			target_choose_option(program, i, rng);
}
