// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * The linker sends the compiler's calls to ThreadSanitizer through here (see
 * wrapped-thread.txt). That lets a run stop at the very access that races, and
 * gives a use after free the same signature as under AddressSanitizer.
 */
#ifdef CQFUZZ_TSAN

#include <string.h>

#include "check/blocks.h"
#include "check/dependency.h"
#include "check/race.h"

#define USER_SPACE_END (1UL << 47)
#define CALLER __builtin_return_address(0)

void __tsan_read_range_pc(const void *start, size_t size, const void *pc);
void __tsan_write_range_pc(const void *start, size_t size, const void *pc);

static inline void check_valid(const void *pointer, size_t size,
			       enum access_type type)
{
	const uintptr_t address = (uintptr_t)pointer;

	if (__builtin_expect(heap_is_unusable(address) ||
				     address - NULL_PAGE_END >=
					     USER_SPACE_END - NULL_PAGE_END,
			     false))
		access_fail(address, size, type);
}

static inline void tell_watcher(const void *address, enum access_type type,
				const void *pc)
{
	if (__builtin_expect(!!access_watcher, false))
		access_watcher((uintptr_t)address, type, (uintptr_t)pc);
}

static void access_range(const void *start, size_t size, enum access_type type,
			 const void *pc)
{
	if (!size)
		return;
	check_valid(start, size, type);
	check_valid((const char *)start + size - 1, size, type);
	if (race_allowed)
		return;
	if (type == ACCESS_READ)
		__tsan_read_range_pc(start, size, pc);
	else
		__tsan_write_range_pc(start, size, pc);
	race_accessed(start, size, type);
	tell_watcher(start, type, pc);
	if (type == ACCESS_READ)
		dependency_read((uintptr_t)start, pc);
	else
		dependency_write((uintptr_t)start, pc);
}

#define WRAP_ACCESS(verb, size, type)                                       \
	void __tsan_##verb##size##_pc(const void *address, const void *pc); \
	void __wrap___tsan_##verb##size(const void *address)                \
	{                                                                   \
		check_valid(address, size, type);                           \
		if (race_allowed)                                           \
			return;                                             \
		__tsan_##verb##size##_pc(address, CALLER);                  \
		race_accessed(address, size, type);                         \
		tell_watcher(address, type, CALLER);                        \
		dependency_##verb((uintptr_t)address, CALLER);              \
	}

#define WRAP_AS_RANGE(name, size, type)                      \
	void __wrap___tsan_##name##size(const void *address) \
	{                                                    \
		access_range(address, size, type, CALLER);   \
	}

#define WRAP_ACCESSES(verb, type)                \
	WRAP_ACCESS(verb, 1, type)               \
	WRAP_ACCESS(verb, 2, type)               \
	WRAP_ACCESS(verb, 4, type)               \
	WRAP_ACCESS(verb, 8, type)               \
	WRAP_AS_RANGE(verb, 16, type)            \
	WRAP_AS_RANGE(unaligned_##verb, 2, type) \
	WRAP_AS_RANGE(unaligned_##verb, 4, type) \
	WRAP_AS_RANGE(unaligned_##verb, 8, type) \
	WRAP_AS_RANGE(unaligned_##verb, 16, type)

WRAP_ACCESSES(read, ACCESS_READ)
WRAP_ACCESSES(write, ACCESS_WRITE)

#define WRAP_COPY(name)                                                     \
	void *__wrap___tsan_##name(void *to, const void *from, size_t size) \
	{                                                                   \
		access_range(from, size, ACCESS_READ, CALLER);              \
		access_range(to, size, ACCESS_WRITE, CALLER);               \
		return memmove(to, from, size);                             \
	}

WRAP_COPY(memcpy)
WRAP_COPY(memmove)

void *__wrap___tsan_memset(void *to, int byte, size_t size)
{
	access_range(to, size, ACCESS_WRITE, CALLER);
	return memset(to, byte, size);
}

#endif
