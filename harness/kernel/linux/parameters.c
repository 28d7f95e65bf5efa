// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Module parameters have their defaults, unless a provider sets one. */
#include <linux/moduleparam.h>
#include <linux/string.h>

extern const struct linux_parameter *const __start_cqfuzz_parameters[];
extern const struct linux_parameter *const __stop_cqfuzz_parameters[];

void linux_set_parameter(const char *name, int value)
{
	for (const struct linux_parameter *const *each =
		     __start_cqfuzz_parameters;
	     each != __stop_cqfuzz_parameters; each++)
		if (!strcmp((*each)->name, name))
			memcpy((*each)->variable, &value,
			       min((*each)->size, sizeof(value)));
}
