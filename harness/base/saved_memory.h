/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* A copy of a stretch of memory that can be put back, whatever poison it has. */
#ifndef CQFUZZ_BASE_SAVED_MEMORY_H
#define CQFUZZ_BASE_SAVED_MEMORY_H

#include "base/types.h"

/* Zeroed, it holds nothing. Saving into it again reuses its buffer. */
struct saved_memory {
	void *place;
	void *copy;
	size_t size, room;
};

void memory_save(struct saved_memory *saved, void *place, size_t size);
void memory_put_back(const struct saved_memory *saved);
void memory_put_back_part(const struct saved_memory *saved, size_t offset,
			  size_t size);
/* Returns how many bytes all copies of this process take. */
size_t memory_saved_in_all(void);

#endif
