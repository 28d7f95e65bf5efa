// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "search/libfuzzer/edges.h"

#include "base/raw.h"

#define MORE_OFTEN 2

/* A build for another engine has no such section. */
extern uint8_t __start___sancov_cntrs[] __attribute__((weak));
extern uint8_t __stop___sancov_cntrs[] __attribute__((weak));

uint8_t interleaving_counters[NR_INTERLEAVING_COUNTERS]
	__attribute__((section("__libfuzzer_extra_counters"), used));

/* For each class of a count, an input below this size is news. 0 is any input. */
struct record {
	uint16_t to_beat[MORE_OFTEN];
};

size_t edges_count(void)
{
	return (uintptr_t)__stop___sancov_cntrs -
	       (uintptr_t)__start___sancov_cntrs;
}

bool edges_has(size_t edge)
{
	return __start___sancov_cntrs[edge];
}

static uint8_t class_of(uint8_t count)
{
	return count < MORE_OFTEN ? count : MORE_OFTEN;
}

void edges_forget(void)
{
	raw_fill(__start___sancov_cntrs, 0, edges_count());
}

void edges_coarsen(void)
{
	uint8_t *const counts = __start___sancov_cntrs;
	const size_t count = edges_count();

	for (size_t i = 0; i < count; i++)
		counts[i] = class_of(counts[i]);
}

static uint8_t if_news(uint8_t count, struct record *record, uint16_t size)
{
	uint16_t *to_beat = &record->to_beat[class_of(count) - 1];

	if (*to_beat && size >= *to_beat)
		return 0;
	*to_beat = size - size / 4;
	return class_of(count);
}

static void keep_news(uint8_t *counts, struct record *records, size_t count,
		      uint16_t size)
{
	size_t i = 0;

	for (uint64_t word; i + sizeof(word) <= count; i += sizeof(word)) {
		__builtin_memcpy(&word, counts + i, sizeof(word));
		while (word) {
			const unsigned int byte = __builtin_ctzll(word) / 8;

			counts[i + byte] = if_news(counts[i + byte],
						   &records[i + byte], size);
			word &= ~(0xffULL << byte * 8);
		}
	}
	for (; i < count; i++)
		if (counts[i])
			counts[i] = if_news(counts[i], &records[i], size);
}

void edges_keep_news(size_t size)
{
	static struct record *of_edges,
		of_interleavings[NR_INTERLEAVING_COUNTERS];

	if (size >= UINT16_MAX)
		size = UINT16_MAX - 1;
	if (!of_edges)
		of_edges = raw_reserve((edges_count() + 1) * sizeof(*of_edges));
	keep_news(__start___sancov_cntrs, of_edges, edges_count(), size + 1);
	keep_news(interleaving_counters, of_interleavings,
		  NR_INTERLEAVING_COUNTERS, size + 1);
}
