// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "sim/memory.h"

#include <err.h>

#include "base/raw.h"
#include "sim/sched.h"

#define SCRATCH_BYTES (256UL << 20)
#define SCRATCH_ALIGN RAW_CHUNK

/* The linker's bounds of the sections that sim/statics.h names. */
extern char __start_cqfuzz_data[] __attribute__((weak));
extern char __stop_cqfuzz_data[] __attribute__((weak));
extern char __start_cqfuzz_bss[] __attribute__((weak));
extern char __stop_cqfuzz_bss[] __attribute__((weak));

static char *pristine_data;
static char *scratch;
static size_t scratch_used;

void memory_reset(void)
{
	const size_t data_bytes = (uintptr_t)__stop_cqfuzz_data -
				  (uintptr_t)__start_cqfuzz_data;
	const size_t bss_bytes = (uintptr_t)__stop_cqfuzz_bss -
				 (uintptr_t)__start_cqfuzz_bss;

	if (!scratch) {
		scratch = raw_reserve(SCRATCH_BYTES);
		pristine_data = raw_reserve(data_bytes + 1);
		raw_copy(pristine_data, __start_cqfuzz_data, data_bytes);
	}
	raw_copy(__start_cqfuzz_data, pristine_data, data_bytes);
	raw_fill(__start_cqfuzz_bss, 0, bss_bytes);
	scratch_used = 0;
}

void sim_take_snapshot(struct sim_snapshot *snapshot)
{
	memory_save(&snapshot->data, __start_cqfuzz_data,
		    (uintptr_t)__stop_cqfuzz_data -
			    (uintptr_t)__start_cqfuzz_data);
	memory_save(&snapshot->bss, __start_cqfuzz_bss,
		    (uintptr_t)__stop_cqfuzz_bss -
			    (uintptr_t)__start_cqfuzz_bss);
	memory_save(&snapshot->scratch, scratch, scratch_used);
	memory_save(&snapshot->scheduler, &sim, sizeof(sim));
}

void memory_restore(const struct sim_snapshot *snapshot)
{
	raw_trim(scratch, snapshot->scratch.size, scratch_used);
	memory_put_back(&snapshot->data);
	memory_put_back(&snapshot->bss);
	memory_put_back(&snapshot->scratch);
	memory_put_back(&snapshot->scheduler);
	scratch_used = snapshot->scratch.size;
}

void *sim_scratch_unfilled(size_t size)
{
	char *start = scratch + scratch_used;

	if (size > SCRATCH_BYTES - scratch_used)
		errx(2, "a run asked for more than %lu MB of scratch memory",
		     SCRATCH_BYTES >> 20);
	scratch_used += (size + SCRATCH_ALIGN - 1) & ~(SCRATCH_ALIGN - 1);
	return start;
}

void *sim_scratch(size_t size)
{
	void *start = sim_scratch_unfilled(size);

	raw_fill_chunks(start, 0, size);
	return start;
}
