// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "base/raw.h"

#include <err.h>
#include <sys/mman.h>

#define MAX_KEPT_BYTES (8UL << 20)

void *raw_reserve(size_t size)
{
	void *start = mmap(NULL, size, PROT_READ | PROT_WRITE,
			   MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);

	if (start == MAP_FAILED)
		err(2, "cannot reserve %zu bytes", size);
	return start;
}

bool raw_trim(void *start, size_t used)
{
	return used > MAX_KEPT_BYTES && !madvise(start, used, MADV_DONTNEED);
}
