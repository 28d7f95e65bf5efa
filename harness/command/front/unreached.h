/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Says why a line did not run, where the lines around it show that. */
#ifndef CQFUZZ_COMMAND_FRONT_UNREACHED_H
#define CQFUZZ_COMMAND_FRONT_UNREACHED_H

#include "command/front/changed_file.h"

/* Returns a phrase about line @number of a measured @file, or NULL. */
const char *unreached_reason(const struct changed_file *file,
			     unsigned int number);

#endif
