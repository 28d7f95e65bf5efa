// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "search/libfuzzer/edges.h"

#include "base/raw.h"

#define MORE_OFTEN 2

/* A build for another engine has no such section. */
extern uint8_t __start___sancov_cntrs[] __attribute__((weak));
extern uint8_t __stop___sancov_cntrs[] __attribute__((weak));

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

void edges_forget(void)
{
	raw_fill(__start___sancov_cntrs, 0, edges_count());
}

static struct record *edge_records(void)
{
	static struct record *records;

	if (!records)
		records = raw_reserve((edges_count() + 1) * sizeof(*records));
	return records;
}

static bool is_unseen(const struct record *record)
{
	return !record->to_beat[0] && !record->to_beat[1];
}

bool edges_have_news(void)
{
	const struct record *records = edge_records();

	for (size_t edge = 0; edge < edges_count(); edge++)
		if (edges_has(edge) && is_unseen(&records[edge]))
			return true;
	return false;
}

struct judgement {
	uint16_t size;
	bool only_news;
	enum edge_news news;
};

static void judge(struct judgement *input, uint8_t *count,
		  struct record *record)
{
	const uint8_t class = *count < MORE_OFTEN ? *count : MORE_OFTEN;
	uint16_t *to_beat = &record->to_beat[class - 1];

	if (*to_beat && input->size >= *to_beat) {
		*count = input->only_news ? 0 : class;
		return;
	}
	if (input->news != EDGES_NEW)
		input->news = is_unseen(record) ? EDGES_NEW : EDGES_VARIED;
	*to_beat = input->size - input->size / 4;
	*count = class;
}

/* Most counters are 0, so this looks at eight at a time. */
static void judge_all(struct judgement *input, uint8_t *counts,
		      struct record *records, size_t count)
{
	size_t i = 0;

	for (uint64_t word; i + sizeof(word) <= count; i += sizeof(word)) {
		__builtin_memcpy(&word, counts + i, sizeof(word));
		while (word) {
			const unsigned int byte = __builtin_ctzll(word) / 8;

			judge(input, &counts[i + byte], &records[i + byte]);
			word &= ~(0xffULL << byte * 8);
		}
	}
	for (; i < count; i++)
		if (counts[i])
			judge(input, &counts[i], &records[i]);
}

enum edge_news edges_prepare(size_t size, bool only_news)
{
	struct judgement input = { size < UINT16_MAX ? size + 1 : UINT16_MAX,
				   only_news, EDGES_AS_BEFORE };

	judge_all(&input, __start___sancov_cntrs, edge_records(),
		  edges_count());
	if (only_news && input.news == EDGES_VARIED)
		edges_forget();
	return input.news;
}
