// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "rdma/cm/linux/address.h"

#include <rdma/rdma_cm.h>

#define PORT_BASE 7470
#define ETH0_IFINDEX 1

#define IPV4(a, b, c, d)           \
	{                          \
		AF_INET,           \
		{                  \
			a, b, c, d \
		}                  \
	}
#define IPV6(...)                   \
	{                           \
		AF_INET6,           \
		{                   \
			__VA_ARGS__ \
		}                   \
	}

struct host {
	sa_family_t family;
	u8 bytes[16];
};

/* address.h and route.h in kernel/linux/net/ explain the addresses of eth0. */
static const struct host hosts[] = {
	[HOST_IPV4] = IPV4(10, 0, 1, 1),
	[HOST_IPV6] = IPV6(0xfd, [13] = 1, [15] = 1),
	[HOST_LOCAL4] = IPV4(10, 0, 0, 1),
	[HOST_LOCAL6] = IPV6(0xfd, [15] = 1),
	[HOST_ANY4] = IPV4(0, 0, 0, 0),
	[HOST_ANY6] = IPV6(0),
	[HOST_NEIGHBOUR4] = IPV4(10, 0, 0, 100),
	[HOST_NEIGHBOUR6] = IPV6(0xfd, [15] = 100),
	[HOST_LINK_LOCAL] = IPV6(0xfe, 0x80, [11] = 0xff, 0xfe, [15] = 1),
	[HOST_LOOPBACK4] = IPV4(127, 0, 0, 1),
	[HOST_LOOPBACK6] = IPV6([15] = 1),
	[HOST_MAPPED] = IPV6([10] = 0xff, 0xff, 10, 0, 0, 1),
	[HOST_UNROUTABLE] = IPV4(192, 0, 2, 1),
	[HOST_GID] = { AF_IB, { 0xfd, [15] = 1 } },
	[HOST_ANY_GID] = { AF_IB },
};

static const struct host groups[] = {
	[GROUP_IPV4] = IPV4(239, 0, 0, 1),
	[GROUP_OTHER_IPV4] = IPV4(239, 0, 0, 2),
	[GROUP_IPV6] = IPV6(0xff, 0x0e, [15] = 1),
};

static union cm_address address_of(const struct host *host, u16 port, u32 flow)
{
	union cm_address address = { .storage.ss_family = host->family };

	switch (host->family) {
	case AF_INET:
		address.ipv4.sin_port = htons(port);
		memcpy(&address.ipv4.sin_addr, host->bytes, 4);
		break;
	case AF_INET6:
		address.ipv6.sin6_port = htons(port);
		address.ipv6.sin6_flowinfo = htonl(flow);
		memcpy(&address.ipv6.sin6_addr, host->bytes, 16);
		break;
	default:
		address.ib.sib_pkey = htons(IB_DEFAULT_PKEY_FULL);
		address.ib.sib_flowinfo = htonl(flow);
		address.ib.sib_sid = cpu_to_be64(RDMA_IB_IP_PS_TCP | port);
		address.ib.sib_sid_mask = cpu_to_be64(~0ULL);
		memcpy(&address.ib.sib_addr, host->bytes, 16);
	}
	return address;
}

union cm_address cm_address(enum cm_host host, unsigned int port,
			    unsigned int flow)
{
	union cm_address address =
		address_of(&hosts[host], port ? PORT_BASE + port : 0, flow);

	if (host == HOST_LINK_LOCAL)
		address.ipv6.sin6_scope_id = ETH0_IFINDEX;
	return address;
}

union cm_address cm_group_address(enum cm_group group)
{
	return address_of(&groups[group], 0, 0);
}
