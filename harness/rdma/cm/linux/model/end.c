// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "rdma/cm/linux/end.h"

#include "run/world.h"
#include "sim/sim.h"

/* This is in scratch memory, like the ends, so it orders nothing by itself. */
static struct books {
	struct cm_end *oldest, *newest;
	unsigned int nr_events;
} *books;

static void open_books(void)
{
	books = sim_scratch(sizeof(*books));
}
DEFINE_WORLD_HOOK(STAGE_LOAD, open_books);

struct cm_end *cm_end_new(const struct cm_caller *caller)
{
	struct cm_end *end = sim_scratch(caller->size);

	end->caller = caller;
	end->serial = books->newest ? books->newest->serial + 1 : 1;
	*(books->newest ? &books->newest->next : &books->oldest) = end;
	books->newest = end;
	return end;
}

struct cm_end *cm_end_new_server(struct cm_end *listener)
{
	struct cm_end *end = cm_end_new(listener->caller);

	end->space = listener->space;
	end->destroy_on_end = listener->destroy_on_end;
	end->is_server = true;
	end->is_bound = true;
	return end;
}

struct cm_end *cm_oldest_end(void)
{
	return books->oldest;
}

enum rdma_ucm_port_space cm_port_space(const struct cm_end *end)
{
	static const enum rdma_ucm_port_space spaces[] = {
		[SPACE_TCP] = RDMA_PS_TCP,     [SPACE_UDP] = RDMA_PS_UDP,
		[SPACE_IPOIB] = RDMA_PS_IPOIB, [SPACE_IB] = RDMA_PS_IB,
		[SPACE_IB_UD] = RDMA_PS_IB,
	};

	return spaces[end->space];
}

enum ib_qp_type cm_qp_type(const struct cm_end *end)
{
	return end->space == SPACE_TCP || end->space == SPACE_IB ? IB_QPT_RC :
								   IB_QPT_UD;
}

void cm_note_event(struct cm_end *end, enum rdma_cm_event_type event)
{
	/* A consumer would wake its thread with a completion, which orders. */
	sim_release(end);
	end->events |= BIT(event);
	end->nr_events++;
	books->nr_events++;
	sim_wake(&books->nr_events);
}

void cm_note_request(struct cm_end *server, struct cm_end *listener)
{
	sim_release(server);
	server->listener = listener;
	cm_note_event(listener, RDMA_CM_EVENT_CONNECT_REQUEST);
}

const unsigned int *cm_event_counter(void)
{
	return &books->nr_events;
}

int cm_await(struct cm_end *end, unsigned long events)
{
	while (!(end->events & (events | CM_FINAL_EVENTS)))
		if (!end->caller->wait(end, CM_SHORT_WAIT, true))
			return -ETIMEDOUT;
	sim_acquire(end);
	return end->events & events ? 0 : -ECONNABORTED;
}

struct cm_end *cm_take_request(struct cm_end *listener)
{
	do {
		for (struct cm_end *end = listener; end; end = end->next) {
			if (end->is_server && end->listener == listener &&
			    !end->is_taken) {
				end->is_taken = true;
				sim_acquire(end);
				return end;
			}
		}
	} while (listener->caller->wait(listener, CM_SHORT_WAIT, true));
	return NULL;
}
