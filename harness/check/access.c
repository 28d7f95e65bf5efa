// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "check/access.h"

#include <stdio.h>

#include "check/blocks.h"
#include "check/finding_list.h"
#include "sim/control.h"

void (*access_watcher)(uintptr_t address, enum access_type type, uintptr_t pc);

const char *access_name(enum access_type type)
{
	static const char *const names[] = {
		[ACCESS_UNKNOWN] = "access",
		[ACCESS_READ] = "read",
		[ACCESS_WRITE] = "write",
		[ACCESS_FREE] = "free",
	};

	return names[type];
}

/* No message holds an address, because addresses differ between processes. */
static struct finding *describe(uintptr_t address, const char *access)
{
	const struct heap_block *block = heap_block_at(address);

	if (block && block->freed)
		return finding_begin(
			"use-after-free", address,
			"%s at offset %zu of a freed block of %zu bytes",
			access, address - block->start, block->size);
	if (block)
		return finding_begin("out-of-bounds", address,
				     "%s at offset %zu of a block of %zu bytes",
				     access, address - block->start,
				     block->size);
	if (address < NULL_PAGE_END)
		return finding_begin("null-dereference", 0,
				     "%s through a null pointer", access);
	if (sim_frame_is_dead((const void *)address))
		return finding_begin(
			"use-after-return", address,
			"%s in the stack frame of a function that has returned",
			access);
	return finding_begin("invalid-access", address,
			     "%s outside any live object", access);
}

void access_fail_at(const struct moment *when, uintptr_t address, size_t size,
		    enum access_type type)
{
	const struct heap_block *block = heap_block_at(address);
	struct finding *finding;
	char access[48];

	if (size)
		snprintf(access, sizeof(access), "%zu-byte %s", size,
			 access_name(type));
	else
		snprintf(access, sizeof(access), "%s", access_name(type));
	finding = describe(address, access);
	finding_add_access(finding, when, "", type);
	if (block && block->freed) {
		finding_add_party(finding, block->freed_at, "freed by");
		finding->parties[1].access = ACCESS_FREE;
	}
	finding_submit(finding, SIGNED_BY_FIRST_TWO);
	sim_abandon();
}

void access_fail(uintptr_t address, size_t size, enum access_type type)
{
	struct moment now;

	moment_capture(&now);
	access_fail_at(&now, address, size, type);
}
