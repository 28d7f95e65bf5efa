// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* The small parts of the network stack and of sysfs that only these modules use. */
#include <linux/pkt_sched.h>
#include <linux/rtnetlink.h>
#include <linux/skbuff.h>
#include <net/route.h>

#include "kernel/linux/stand_in.h"
#include "run/world.h"

/* There are few ephemeral ports, so that two IDs now and then want the same. */
#define FIRST_PORT 32768
#define LAST_PORT (FIRST_PORT + 31)

/* Older trees call this. Later ones read the two halves of a word inline. */
STAND_IN(void, inet_get_local_port_range, struct net *net, int *low, int *high)
{
	*low = FIRST_PORT;
	*high = LAST_PORT;
}

static void set_port_range(void)
{
	*(u32 *)&init_net.ipv4.ip_local_ports.range = LAST_PORT << 16 |
						      FIRST_PORT;
}
DEFINE_WORLD_HOOK(STAGE_LOAD, set_port_range);

/* No netdev has traffic classes, so every type of service is best effort. */
const __u8 ip_tos2prio[16] = { TC_PRIO_BESTEFFORT };

/* The switch floods every group, so a membership changes nothing. */
STAND_IN(void, ip_mc_inc_group, void)
{
	ASSERT_RTNL();
}

STAND_IN(void, __ip_mc_dec_group, void)
{
	ASSERT_RTNL();
}

/* iw_cm looks for a port mapper with these, and finds that none is running. */
struct sk_buff *__netdev_alloc_skb(struct net_device *dev, unsigned int size,
				   gfp_t flags)
{
	return alloc_skb(size, flags);
}

STAND_IN(void, dev_kfree_skb_any_reason, struct sk_buff *skb)
{
	kfree_skb(skb);
}

DOES_NOTHING(device_create_file);
DOES_NOTHING(device_remove_file);
