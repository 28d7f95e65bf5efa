// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "base/raw.h"

#include <err.h>
#include <sys/mman.h>

/* An ordinary run of RDS or rtrs takes less, and should not fault it in anew. */
#define MAX_SPARE_BYTES (32UL << 20)

void *raw_reserve(size_t size)
{
	void *start = mmap(NULL, size, PROT_READ | PROT_WRITE,
			   MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);

	if (start == MAP_FAILED)
		err(2, "cannot reserve %zu bytes", size);
	return start;
}

void raw_trim(void *start, size_t needed, size_t used)
{
	const size_t kept = (needed + RAW_PAGE - 1) / RAW_PAGE * RAW_PAGE;

	if (used > kept + MAX_SPARE_BYTES)
		madvise((char *)start + kept, used - kept, MADV_DONTNEED);
}
