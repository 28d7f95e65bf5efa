// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * Stands in for the tree's device.c, which needs sysfs, netlink and network
 * namespaces: the life of one device with one port, and its clients.
 */
#include <rdma/ib_verbs.h>

#include "core_priv.h"
#include "restrack.h"

#include "kernel/linux/gap.h"

#define MAX_CLIENTS 8
#define COMMAND(name) BIT_ULL(IB_USER_VERBS_CMD_##name)

/* Linux lets a driver have all of the others without asking. */
#define OPT_IN_COMMANDS                                                 \
	(COMMAND(POLL_CQ) | COMMAND(PEEK_CQ) | COMMAND(REQ_NOTIFY_CQ) | \
	 COMMAND(POST_SEND) | COMMAND(POST_RECV) | COMMAND(POST_SRQ_RECV))

struct client_slot {
	struct ib_client *client;
	void *data;
	bool attached;
};

/* Protects the next three. Held while a client is added or removed. */
static DEFINE_MUTEX(registration_lock);
static struct ib_device *registered;
static struct client_slot slots[MAX_CLIENTS];
static unsigned int nr_slots;

/* Ports are numbered from 1. */
static struct ib_port_data ports[2];

static void release_device(struct device *dev)
{
	kfree(container_of(dev, struct ib_device, dev));
}

#ifdef CQFUZZ_HAVE_ALLOC_DEVICE_NET
struct ib_device *_ib_alloc_device(size_t size, struct net *net)
#else
struct ib_device *_ib_alloc_device(size_t size)
#endif
{
	struct ib_device *device = kzalloc(size, GFP_KERNEL);

	if (!device)
		return NULL;
	if (rdma_restrack_init(device)) {
		kfree(device);
		return NULL;
	}
	device_initialize(&device->dev);
	device->dev.release = release_device;
	device->uverbs_cmd_mask = ~OPT_IN_COMMANDS;
	init_completion(&device->unreg_completion);
	init_rwsem(&device->event_handler_rwsem);
	INIT_LIST_HEAD(&device->event_handler_list);
	spin_lock_init(&device->qp_open_list_lock);
	spin_lock_init(&device->cq_pools_lock);
	for (size_t i = 0; i < ARRAY_SIZE(device->cq_pools); i++)
		INIT_LIST_HEAD(&device->cq_pools[i]);
	return device;
}

void ib_dealloc_device(struct ib_device *device)
{
	WARN_ON(refcount_read(&device->refcount));
	rdma_restrack_clean(device);
	put_device(&device->dev);
}

/* Word by word, so as to fit any version. The first to set a member wins. */
__no_sanitize_coverage void ib_set_device_ops(struct ib_device *device,
					      const struct ib_device_ops *ops)
{
	const unsigned long *from = (const unsigned long *)ops;
	unsigned long *to = (unsigned long *)&device->ops;

	for (size_t i = 0; i < sizeof(*ops) / sizeof(*to); i++)
		if (from[i] && !to[i])
			to[i] = from[i];
}

void ib_device_put(struct ib_device *device)
{
	if (refcount_dec_and_test(&device->refcount))
		complete(&device->unreg_completion);
}

void ib_set_client_data(struct ib_device *device, struct ib_client *client,
			void *data)
{
	slots[client->client_id].data = data;
}

static void attach(struct client_slot *slot)
{
	struct ib_client *client = slot->client;

	slot->attached = client && (!client->add || !client->add(registered));
}

static void detach(struct client_slot *slot)
{
	if (slot->attached && slot->client->remove)
		slot->client->remove(registered, slot->data);
	slot->attached = false;
}

int ib_register_client(struct ib_client *client)
{
	mutex_lock(&registration_lock);
	if (nr_slots == MAX_CLIENTS)
		gap_reached("room for so many RDMA clients");
	client->client_id = nr_slots++;
	slots[client->client_id].client = client;
	if (registered)
		attach(&slots[client->client_id]);
	mutex_unlock(&registration_lock);
	return 0;
}

void ib_unregister_client(struct ib_client *client)
{
	mutex_lock(&registration_lock);
	detach(&slots[client->client_id]);
	slots[client->client_id].client = NULL;
	while (nr_slots && !slots[nr_slots - 1].client)
		nr_slots--;
	mutex_unlock(&registration_lock);
}

int ib_register_device(struct ib_device *device, const char *name,
		       struct device *dma_device)
{
	struct ib_udata no_udata = {};
	int ret;

	ret = device->ops.query_device(device, &device->attrs, &no_udata);
	if (ret)
		return ret;
	device->dma_device = dma_device;
	device->kverbs_provider = true;
	device->port_data = ports;
	refcount_set(&device->refcount, 1);

	mutex_lock(&registration_lock);
	if (registered)
		gap_reached("a second RDMA device");
	registered = device;
	for (unsigned int i = 0; i < nr_slots; i++)
		attach(&slots[i]);
	mutex_unlock(&registration_lock);
	return 0;
}

/* In Linux's order: clients, last first; the pool; references; events. */
void ib_unregister_device(struct ib_device *device)
{
	mutex_lock(&registration_lock);
	for (unsigned int i = nr_slots; i > 0; i--)
		detach(&slots[i - 1]);
	registered = NULL;
	mutex_unlock(&registration_lock);

	ib_cq_pool_cleanup(device);
	ib_device_put(device);
	wait_for_completion(&device->unreg_completion);
	flush_workqueue(ib_wq);
}
