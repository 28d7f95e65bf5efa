// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Further clients, and what a client asks of a port. */
#include "base.h"

#include <rdma/ib_cache.h>

/* Such a client takes a PD and a shared CQ of each device, and hears its events. */
struct share {
	struct ib_pd *pd;
	struct ib_cq *cq;
	struct ib_event_handler events;
};

static void ignore_port_event(struct ib_event_handler *handler,
			      struct ib_event *event)
{
}

static struct ib_client extra_clients[2];

static int take_share(struct ib_device *added, struct ib_client *extra)
{
	struct share *share = kmalloc(sizeof(*share),
				      GFP_KERNEL | __GFP_NOFAIL);
	int ret;

	share->pd = ib_alloc_pd(added, 0);
	share->cq = IS_ERR(share->pd) ?
			    ERR_CAST(share->pd) :
			    ib_cq_pool_get(added, 4, -1, IB_POLL_WORKQUEUE);
	ret = PTR_ERR_OR_ZERO(share->cq);
	if (!ret) {
		INIT_IB_EVENT_HANDLER(&share->events, added, ignore_port_event);
		ib_register_event_handler(&share->events);
		ib_set_client_data(added, extra, share);
		return 0;
	}
	if (!IS_ERR(share->pd))
		ib_dealloc_pd(share->pd);
	kfree(share);
	return ret;
}

static int take_first_share(struct ib_device *added)
{
	return take_share(added, &extra_clients[0]);
}

static int take_second_share(struct ib_device *added)
{
	return take_share(added, &extra_clients[1]);
}

static void give_share_back(struct ib_device *removed, void *data)
{
	struct share *share = data;

	ib_unregister_event_handler(&share->events);
	ib_cq_pool_put(share->cq, 4);
	ib_dealloc_pd(share->pd);
	kfree(share);
}

static struct record *client_records[2];

static int unregister_client(struct record *record)
{
	ib_unregister_client(&extra_clients[record == client_records[1]]);
	return 0;
}

static int anytime_add_client(int client)
{
	int ret;

	if (client_records[client] && client_records[client]->destroy)
		return 0;
	extra_clients[client] = (struct ib_client){
		.name = "extra",
		.add = client ? take_second_share : take_first_share,
		.remove = give_share_back
	};
	client_records[client] = new_record(sizeof(struct record));
	client_records[client]->outlives_device = true;
	ret = ib_register_client(&extra_clients[client]);
	client_records[client]->destroy = ret ? NULL : unregister_client;
	return ret;
}

static int anytime_remove_client(int client)
{
	return client_records[client] ? destroy(client_records[client]) : 0;
}

static int anytime_load_client(void)
{
	static struct ib_client visitor = { .name = "visitor" };
	const int ret = ib_register_client(&visitor);

	if (!ret)
		ib_unregister_client(&visitor);
	return ret;
}

#define TYPE_ACTIVE IB_EVENT_PORT_ACTIVE
#define TYPE_ERROR IB_EVENT_PORT_ERR
#define TYPE_LID IB_EVENT_LID_CHANGE
#define TYPE_PKEY IB_EVENT_PKEY_CHANGE
#define TYPE_GID IB_EVENT_GID_CHANGE
#define TYPE_REREGISTER IB_EVENT_CLIENT_REREGISTER

static int op_port_event(int type)
{
	const struct ib_event event = { .device = device,
					.element.port_num = 1,
					.event = type };

	ib_dispatch_event(&event);
	return 0;
}

struct gid {
	struct record record;
	const struct ib_gid_attr *entry;
};

static int put_gid(struct record *record)
{
	const struct ib_gid_attr *entry =
		container_of(record, struct gid, record)->entry;
	u8 mac[ETH_ALEN];
	u16 vlan;

	if (rdma_protocol_roce(entry->device, 1))
		rdma_read_gid_l2_fields(entry, &vlan, mac);
	rdma_put_gid_attr(entry);
	return 0;
}

static int op_get_gid(struct gid **made, int index)
{
	struct gid *gid = *made = new_record(sizeof(*gid));

	gid->entry = rdma_get_gid_attr(device, 1, index);
	return MADE(gid, gid->entry, put_gid);
}

static int op_put_gid(struct gid *gid)
{
	return destroy(&gid->record);
}
