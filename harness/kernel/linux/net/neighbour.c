// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "kernel/linux/net/neighbour.h"

#include <linux/etherdevice.h>
#include <net/ipv6.h>
#include <net/neighbour.h>
#include <net/netevent.h>

#include "kernel/linux/net/route.h"
#include "kernel/linux/net/wire.h"
#include "kernel/packet_fault.h"
#include "sim/sim.h"

struct entry {
	struct entry *next;
	struct in6_addr address;
	/* While the answer is on its way, it holds a reference. */
	struct wire_frame answer;
	struct neighbour neighbour;
	/* This is the room for neighbour.primary_key. */
	struct in6_addr key;
};

static ATOMIC_NOTIFIER_HEAD(netevent_chain);
/* The list holds a reference to each entry. */
static struct entry *entries;
static u8 nr_moves;

int register_netevent_notifier(struct notifier_block *block)
{
	return atomic_notifier_chain_register(&netevent_chain, block);
}

int unregister_netevent_notifier(struct notifier_block *block)
{
	return atomic_notifier_chain_unregister(&netevent_chain, block);
}

void linux_switch_mac(u8 *mac)
{
	const u8 present[ETH_ALEN] = { 0x02, 0, 0, 0xff, 0, nr_moves };

	memcpy(mac, present, ETH_ALEN);
}

static struct entry *find_entry(const struct net_device *dev,
				const struct in6_addr *address)
{
	struct entry *entry = entries;

	while (entry && (entry->neighbour.dev != dev ||
			 !ipv6_addr_equal(&entry->address, address)))
		entry = entry->next;
	return entry;
}

static struct entry *new_entry(struct net_device *dev, int family,
			       const void *key, size_t key_size)
{
	struct entry *entry = kzalloc(sizeof(*entry), GFP_ATOMIC);
	struct neighbour *neighbour;

	if (!entry)
		return NULL;
	neighbour = &entry->neighbour;
	neighbour->tbl = sim_scratch(sizeof(*neighbour->tbl));
	neighbour->tbl->family = family;
	neighbour->dev = dev;
	neighbour->refcnt.refs.counter = 1;
	memcpy(neighbour->primary_key, key, key_size);
	rwlock_init(&neighbour->lock);
	seqlock_init(&neighbour->ha_lock);
	dev_hold(dev);
	return entry;
}

/* The count rises in the step of the lookup, as it does under the table's lock. */
static struct neighbour *hold(struct entry *entry)
{
	entry->neighbour.refcnt.refs.counter++;
	sim_acquire(&entries);
	return &entry->neighbour;
}

struct neighbour *neighbour_get(struct net_device *dev, int family,
				const void *key)
{
	const size_t key_size = family == AF_INET ? sizeof(__be32) :
						    sizeof(struct in6_addr);
	struct in6_addr address = { .s6_addr16[5] = 0xffff };
	struct entry *entry, *made;
	struct neighbour *found;

	memcpy(address.s6_addr + sizeof(address) - key_size, key, key_size);
	entry = find_entry(dev, &address);
	if (entry)
		return hold(entry);
	if (!(dev->flags & IFF_UP))
		return ERR_PTR(-EINVAL);
	made = new_entry(dev, family, key, key_size);
	if (!made)
		return ERR_PTR(-ENOBUFS);

	/* Others have run meanwhile. */
	entry = find_entry(dev, &address);
	if (entry || !(dev->flags & IFF_UP)) {
		found = entry ? hold(entry) : ERR_PTR(-EINVAL);
		neigh_release(&made->neighbour);
		return found;
	}
	made->address = address;
	made->next = entries;
	entries = made;
	sim_release(&entries);
	return hold(made);
}

void neigh_destroy(struct neighbour *neighbour)
{
	dev_put(neighbour->dev);
	kfree(container_of(neighbour, struct entry, neighbour));
}

static void update(struct neighbour *neighbour, u8 state)
{
	write_lock_bh(&neighbour->lock);
	write_seqlock(&neighbour->ha_lock);
	linux_switch_mac(neighbour->ha);
	write_sequnlock(&neighbour->ha_lock);
	neighbour->nud_state = state;
	write_unlock_bh(&neighbour->lock);
	atomic_notifier_call_chain(&netevent_chain, NETEVENT_NEIGH_UPDATE,
				   neighbour);
}

static void take_answer(struct wire_frame *frame)
{
	struct entry *entry = container_of(frame, struct entry, answer);

	if (!entry->neighbour.dead)
		update(&entry->neighbour, route_owner(&entry->address) ?
						  NUD_REACHABLE :
						  NUD_FAILED);
	neigh_release(&entry->neighbour);
}

/* Linux asks again after a loss, so a lost answer is a late one here. */
int __neigh_event_send(struct neighbour *neighbour, struct sk_buff *skb,
		       const bool immediate_ok)
{
	struct entry *entry = container_of(neighbour, struct entry, neighbour);

	if (neighbour->dead ||
	    neighbour->nud_state & (NUD_INCOMPLETE | NUD_VALID))
		return 1;
	neighbour->nud_state = NUD_INCOMPLETE;
	hold(entry);
	entry->answer.arrive = take_answer;
	if (packet_is_lost() || packet_is_delayed())
		wire_send_late(&entry->answer);
	else
		wire_send(&entry->answer);
	return 1;
}

static struct entry *find_outdated(void)
{
	struct entry *entry = entries;

	while (entry && (!(entry->neighbour.nud_state & NUD_VALID) ||
			 entry->neighbour.ha[ETH_ALEN - 1] == nr_moves))
		entry = entry->next;
	return entry;
}

void linux_neighbours_move(void)
{
	struct entry *entry;

	nr_moves++;
	while ((entry = find_outdated())) {
		struct neighbour *neighbour = hold(entry);

		local_bh_disable();
		update(neighbour, NUD_REACHABLE);
		local_bh_enable();
		neigh_release(neighbour);
	}
}

void neighbours_flush(struct net_device *dev)
{
	struct entry **link = &entries;

	while (*link) {
		struct entry *entry = *link;

		if (entry->neighbour.dev != dev) {
			link = &entry->next;
			continue;
		}
		*link = entry->next;
		entry->neighbour.dead = 1;
		neigh_release(&entry->neighbour);
		/* The list may have changed at that scheduling point. */
		link = &entries;
	}
}
