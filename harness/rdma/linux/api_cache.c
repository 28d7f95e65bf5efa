// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * Linux builds a table of uverbs commands for each device, with hundreds of
 * allocations: far too slow for every run. Here the tree's own code builds it
 * once for each kind of device, with no scheduling points and outside the heap.
 * Each run gets a fresh copy at the same address, which disassociation may then
 * change. So a run cannot tell whether it was the first.
 */
#include <linux/bitmap.h>
#include <rdma/uverbs_ioctl.h>

#include "rdma_core.h"

#include "rdma/linux/api_cache.h"
#include "kernel/linux/gap.h"
#include "base/raw.h"

#define TABLE_BYTES (256 * 1024)
#define MAX_TABLES 64
#define OPS_WORDS (sizeof(struct ib_device_ops) / sizeof(unsigned long))

/* All that a table depends on. */
struct device_kind {
	DECLARE_BITMAP(has_op, OPS_WORDS);
	u64 commands;
	const struct uapi_definition *driver_def;
};

struct table {
	struct device_kind kind;
	struct uverbs_api *api;
	size_t size;
};

static bool building;

/* These outlast a run. */
#pragma clang section bss = "" data = ""
static char live[TABLE_BYTES] __aligned(64);
static size_t live_size;
static struct table tables[MAX_TABLES];
static char images[MAX_TABLES][TABLE_BYTES] __aligned(64);
static unsigned int nr_built;

void *api_zalloc(size_t size)
{
	char *block = live + live_size;

	if (!building)
		gap_reached("radix trees and IDRs");
	live_size += ALIGN(size, sizeof(long));
	if (live_size > TABLE_BYTES)
		gap_reached("room for so large a uverbs API");
	raw_fill(block, 0, size);
	return block;
}

struct xa_node *api_alloc_node(void)
{
	struct xa_node *node = api_zalloc(sizeof(*node));

	node->private_list.next = &node->private_list;
	node->private_list.prev = &node->private_list;
	return node;
}

static struct device_kind kind_of(const struct ib_device *device)
{
	const unsigned long *ops = (const unsigned long *)&device->ops;
	struct device_kind kind = { .commands = device->uverbs_cmd_mask,
				    .driver_def = device->driver_def };

	for (size_t i = 0; i < OPS_WORDS; i++)
		if (ops[i])
			kind.has_op[BIT_WORD(i)] |= BIT_MASK(i);
	return kind;
}

static struct uverbs_api *build_table(struct ib_device *device,
				      const struct device_kind *kind)
{
	unsigned int slot = nr_built % MAX_TABLES;
	struct uverbs_api *api;

	live_size = 0;
	building = true;
	api = uverbs_build_api(device);
	building = false;

	tables[slot] = (struct table){ *kind, api, live_size };
	raw_copy(images[slot], live, live_size);
	nr_built++;
	return api;
}

struct uverbs_api *uverbs_alloc_api(struct ib_device *device)
{
	struct device_kind kind = kind_of(device);

	for (unsigned int i = 0; i < nr_built && i < MAX_TABLES; i++) {
		if (memcmp(&tables[i].kind, &kind, sizeof(kind)))
			continue;
		raw_copy(live, images[i], tables[i].size);
		return tables[i].api;
	}
	return build_table(device, &kind);
}

/* Nothing to free: the next run writes over the table. */
void uverbs_destroy_api(struct uverbs_api *api)
{
}
