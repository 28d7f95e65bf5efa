// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "check/shared_moment.h"

#include "base/random.h"
#include "base/text.h"

#define NR_BUCKETS (1U << 14)

struct shared_moment {
	struct moment moment;
	const struct shared_moment *next;
};

static bool moment_equal(const struct moment *a, const struct moment *b)
{
	return a->step == b->step && a->cpu == b->cpu &&
	       anchor_equal(a->at, b->at) && stack_equal(&a->stack, &b->stack);
}

const struct moment *moment_share(const struct moment *moment)
{
	static const struct shared_moment *buckets[NR_BUCKETS];
	const struct shared_moment **bucket;
	struct shared_moment *added;
	const uint64_t hash = stack_hash(&moment->stack, 0,
					 moment->stack.depth);

	bucket = &buckets[random_mix(hash << 32 | moment->step) % NR_BUCKETS];
	for (const struct shared_moment *each = *bucket; each;
	     each = each->next)
		if (moment_equal(&each->moment, moment))
			return &each->moment;
	added = allocate(1, sizeof(*added));
	*added = (struct shared_moment){ *moment, *bucket };
	*bucket = added;
	return &added->moment;
}
