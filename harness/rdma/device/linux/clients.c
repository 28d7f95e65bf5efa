// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Further ib_clients, as modules that are loaded and unloaded at any time. */
#include <rdma/ib_verbs.h>

#include "rdma/device/ops.h"
#include "run/world.h"

#define SHARED_CQ_ENTRIES 4

struct extra_client {
	struct ib_client client;
	/* The module loader lets one task at a time load or unload a module. */
	struct mutex loader_lock;
	bool loaded;
};

/* What a client has on one device. */
struct client_state {
	struct ib_pd *pd;
	struct ib_cq *cq;
	struct ib_event_handler events;
	atomic_t nr_events;
};

static struct extra_client clients[NR_EXTRA_CLIENTS];

static void extra_client_event(struct ib_event_handler *handler,
			       struct ib_event *event)
{
	atomic_inc(
		&container_of(handler, struct client_state, events)->nr_events);
}

static int extra_client_add(struct ib_device *device, struct ib_client *client)
{
	struct client_state *state = kzalloc(sizeof(*state), GFP_KERNEL);
	int ret;

	if (!state)
		return -ENOMEM;
	state->pd = ib_alloc_pd(device, 0);
	ret = PTR_ERR_OR_ZERO(state->pd);
	if (ret)
		goto err_free;
	state->cq = ib_cq_pool_get(device, SHARED_CQ_ENTRIES, -1,
				   IB_POLL_WORKQUEUE);
	ret = PTR_ERR_OR_ZERO(state->cq);
	if (ret)
		goto err_pd;
	INIT_IB_EVENT_HANDLER(&state->events, device, extra_client_event);
	ib_register_event_handler(&state->events);
	ib_set_client_data(device, client, state);
	return 0;

err_pd:
	ib_dealloc_pd(state->pd);
err_free:
	kfree(state);
	return ret;
}

static void extra_client_remove(struct ib_device *device, void *data)
{
	struct client_state *state = data;

	ib_unregister_event_handler(&state->events);
	ib_cq_pool_put(state->cq, SHARED_CQ_ENTRIES);
	ib_dealloc_pd(state->pd);
	kfree(state);
}

static void extra_client_rename(struct ib_device *device, void *data)
{
	const struct client_state *state = data;

	/* A client whose add() is still running has set no data yet. */
	if (state)
		WARN_ON(state->pd->device != device);
}

static int first_client_add(struct ib_device *device)
{
	return extra_client_add(device, &clients[0].client);
}

static int second_client_add(struct ib_device *device)
{
	return extra_client_add(device, &clients[1].client);
}

#define EXTRA_CLIENT(index, add_function)                        \
	[index] = { .client = { .name = "extra" #index,          \
				.add = add_function,             \
				.remove = extra_client_remove,   \
				.rename = extra_client_rename }, \
		    .loader_lock =                               \
			    __MUTEX_INITIALIZER(clients[index].loader_lock) }

static struct extra_client clients[] = { EXTRA_CLIENT(0, first_client_add),
					 EXTRA_CLIENT(1, second_client_add) };

static int set_loaded(struct extra_client *extra, bool loaded)
{
	int ret = 0;

	mutex_lock(&extra->loader_lock);
	if (extra->loaded == loaded)
		ret = OP_SKIPPED;
	else if (loaded)
		ret = ib_register_client(&extra->client);
	else
		ib_unregister_client(&extra->client);
	if (!ret)
		extra->loaded = loaded;
	mutex_unlock(&extra->loader_lock);
	return ret;
}

int run_add_client(struct op_call *call)
{
	return set_loaded(&clients[op_number(call, 0)], true);
}

int run_remove_client(struct op_call *call)
{
	return set_loaded(&clients[op_number(call, 0)], false);
}

static void unload_extra_clients(void)
{
	for (unsigned int i = 0; i < NR_EXTRA_CLIENTS; i++)
		if (clients[i].loaded)
			set_loaded(&clients[i], false);
}
DEFINE_WORLD_HOOK(STAGE_UNLOAD, unload_extra_clients);
