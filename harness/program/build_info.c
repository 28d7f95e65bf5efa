// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "program/build_info.h"

#include <stdlib.h>
#include <string.h>

void build_info_header(struct program_header *header)
{
	const char *text = getenv(BUILD_INFO_HEADER) ?: "";

	program_header_parse(text, strlen(text), header);
}

const char *build_info_root(void)
{
	return getenv(BUILD_INFO_ROOT) ?: ".";
}
