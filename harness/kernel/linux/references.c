// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "kernel/linux/references.h"

#include <linux/fs.h>
#include <linux/module.h>

#include "check/blocks.h"
#include "check/finding.h"
#include "check/remains.h"
#include "sim/sim.h"

/* A scatterlist keeps flags in the low bits of its pointer to a page. */
#define POINTER_FLAGS 3UL

struct ledger {
	struct ledger *next;
	const void *object;
	const char *what;
	int count;
	struct moment last_taken;
};

static struct ledger *ledgers;

static struct ledger *ledger_of(const void *object, const char *what)
{
	struct ledger *ledger;

	for (ledger = ledgers; ledger; ledger = ledger->next)
		if (ledger->object == object)
			return ledger;
	ledger = sim_scratch(sizeof(*ledger));
	ledger->object = object;
	ledger->what = what;
	ledger->next = ledgers;
	ledgers = ledger;
	return ledger;
}

void reference_get(const void *object, const char *what)
{
	struct ledger *ledger = ledger_of(object, what);

	ledger->count++;
	remains_add((uintptr_t)ledger->what);
	moment_capture(&ledger->last_taken);
}

void reference_underflow(const char *what)
{
	check_fail("refcount", NULL,
		   "a reference to %s is dropped that was never taken", what);
}

void reference_put(const void *object, const char *what)
{
	struct ledger *ledger = ledger_of(object, what);

	if (!ledger->count--)
		reference_underflow(what);
	remains_remove((uintptr_t)ledger->what);
}

static bool live_block_points_to(const void *object)
{
	for (const struct heap_block *block = heap.blocks;
	     object && block < heap.blocks + heap.nr_blocks; block++) {
		const uintptr_t *words = (const uintptr_t *)block->start;

		for (size_t i = 0;
		     !block->freed && i < block->size / sizeof(*words); i++)
			if ((words[i] & ~POINTER_FLAGS) == (uintptr_t)object)
				return true;
	}
	return false;
}

static void check_dropped(const void *object, const char *what, int excess,
			  const struct moment *taken)
{
	if (excess && !live_block_points_to(object))
		check_fail_with("reference-leak", NULL, "last taken by", taken,
				"%s is left with %d reference%s too many", what,
				excess, excess == 1 ? "" : "s");
}

void reference_check(const void *object, const char *what, int excess)
{
	check_dropped(object, what, excess, NULL);
}

static void check_ledgers(void)
{
	for (const struct ledger *each = ledgers; each; each = each->next)
		check_dropped(each->object, each->what, each->count,
			      &each->last_taken);
}
DEFINE_FINAL_CHECK(check_ledgers);

struct inode *igrab(struct inode *inode)
{
	reference_get(inode, "an inode");
	return inode;
}

void iput(struct inode *inode)
{
	if (inode)
		reference_put(inode, "an inode");
}

/* All code is built in, so every module is NULL and they share one count. */
bool linux_module_get(struct module *module)
{
	reference_get(module, "a module");
	return true;
}

void linux_module_put(struct module *module)
{
	reference_put(module, "a module");
}
