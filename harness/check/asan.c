// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * A report by AddressSanitizer ends the process and takes 130 ms. The linker
 * therefore sends the compiler's calls here (see wrapped-address.txt), where a
 * bad access ends only the run.
 */
#ifdef CQFUZZ_ASAN

#include <sanitizer/asan_interface.h>

#include "base/raw.h"
#include "check/access.h"
#include "sim/control.h"

#define WRAP_REPORT(name, size, type)                        \
	void __real___asan_report_##name(uintptr_t address); \
	void __wrap___asan_report_##name(uintptr_t address)  \
	{                                                    \
		if (sim_in_run())                            \
			access_fail(address, size, type);    \
		__real___asan_report_##name(address);        \
	}

#define WRAP_REPORTS(name, type)                                              \
	WRAP_REPORT(name##1, 1, type)                                         \
	WRAP_REPORT(name##2, 2, type)                                         \
	WRAP_REPORT(name##4, 4, type)                                         \
	WRAP_REPORT(name##8, 8, type)                                         \
	WRAP_REPORT(name##16, 16, type)                                       \
	void __real___asan_report_##name##_n(uintptr_t address, size_t size); \
	void __wrap___asan_report_##name##_n(uintptr_t address, size_t size)  \
	{                                                                     \
		if (sim_in_run())                                             \
			access_fail(address, size, type);                     \
		__real___asan_report_##name##_n(address, size);               \
	}

WRAP_REPORTS(load, ACCESS_READ)
WRAP_REPORTS(store, ACCESS_WRITE)

/* Outside a run, a bad range is left for the runtime to report. */
static bool is_usable(const void *start, size_t size, enum access_type type)
{
	const void *bad = __asan_region_is_poisoned((void *)start, size);

	if (bad && sim_in_run())
		access_fail((uintptr_t)bad, size, type);
	return !bad;
}

void *__real___asan_memmove(void *to, const void *from, size_t size);

/*
 * The runtime would check both ranges again, and its memcpy() would end the process
 * if they overlap. A forward copy is right unless @to lies inside the source.
 */
#define WRAP_COPY(name)                                                     \
	void *__wrap___asan_##name(void *to, const void *from, size_t size) \
	{                                                                   \
		if (!is_usable(from, size, ACCESS_READ) ||                  \
		    !is_usable(to, size, ACCESS_WRITE) ||                   \
		    (uintptr_t)to - (uintptr_t)from < size)                 \
			return __real___asan_memmove(to, from, size);       \
		raw_copy(to, from, size);                                   \
		return to;                                                  \
	}

WRAP_COPY(memcpy)
WRAP_COPY(memmove)

void *__real___asan_memset(void *to, int byte, size_t size);

void *__wrap___asan_memset(void *to, int byte, size_t size)
{
	if (!is_usable(to, size, ACCESS_WRITE))
		return __real___asan_memset(to, byte, size);
	raw_fill(to, byte, size);
	return to;
}

/*
 * Kernel code has a heap of its own, in which leaks.c looks for leaks. So the
 * runtime's heap needs neither LeakSanitizer nor a quarantine.
 */
const char *__asan_default_options(void)
{
	return "detect_leaks=0:detect_stack_use_after_return=0:quarantine_size_mb=0:thread_local_quarantine_size_kb=0:malloc_context_size=0";
}

#endif
