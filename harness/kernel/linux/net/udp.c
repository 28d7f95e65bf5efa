// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/*
 * UDP over IPv4 and IPv6, for tunnels: the sender builds the headers itself, and
 * the receiver takes each packet in its encap_rcv(). A packet keeps its sender's
 * destructor until it arrives, as if it waited in a transmit ring until then.
 */
#include <net/ip.h>
#include <net/ipv6.h>
#include <net/udp_tunnel.h>

#include "kernel/linux/net/route.h"
#include "kernel/linux/net/socket.h"
#include "kernel/linux/net/wire.h"
#include "kernel/linux/stand_in.h"
#include "kernel/packet_fault.h"
#include "sim/sim.h"

struct udp_socket {
	struct sock sk;
	struct udp_socket *next;
	/* This is 0 until the socket is bound. */
	__be16 port;
	int (*receive)(struct sock *sk, struct sk_buff *skb);
};

struct datagram {
	struct wire_frame frame;
	struct sk_buff *skb;
	/* A multicast packet comes back to the netdev that sent it. */
	int sender;
};

/* The list holds a reference to each socket, as Linux's hash table does. */
static struct udp_socket *bound;

#define to_udp_socket(sock) container_of(sock, struct udp_socket, sk)

static struct udp_socket **find_bound(const struct net *net, int family,
				      __be16 port)
{
	struct udp_socket **link = &bound;

	while (*link &&
	       ((*link)->port != port || sock_net(&(*link)->sk) != net ||
		(*link)->sk.sk_family != family))
		link = &(*link)->next;
	return link;
}

static int release_socket(struct socket *socket)
{
	struct udp_socket *udp = to_udp_socket(socket->sk);

	if (udp->port) {
		*find_bound(sock_net(&udp->sk), udp->sk.sk_family,
			    udp->port) = udp->next;
		__sock_put(&udp->sk);
	}
	udp->sk.sk_socket = NULL;
	sock_put(&udp->sk);
	return 0;
}

static int shut_down_socket(struct socket *socket, int how)
{
	return -ENOTCONN;
}

static const struct proto_ops udp_ops = { .release = release_socket,
					  .shutdown = shut_down_socket };

DEFINE_SOCKET_PROTOCOL(udp, .type = SOCK_DGRAM,
		       .sock_size = sizeof(struct udp_socket), .ops = &udp_ops);

int udp_sock_create4(struct net *net, struct udp_port_cfg *config,
		     struct socket **result)
{
	const int ret = sock_create_kern(net, config->family, SOCK_DGRAM, 0,
					 result);
	struct udp_socket **end, *udp;

	if (ret)
		return ret;
	end = find_bound(net, config->family, config->local_udp_port);
	if (*end) {
		sock_release(*result);
		*result = NULL;
		return -EADDRINUSE;
	}
	udp = to_udp_socket((*result)->sk);
	udp->port = config->local_udp_port;
	udp->sk.sk_refcnt.refs.counter++;
	sock_set_flag(&udp->sk, SOCK_RCU_FREE);
	*end = udp;
	return 0;
}

int udp_sock_create6(struct net *net, struct udp_port_cfg *config,
		     struct socket **result)
{
	return udp_sock_create4(net, config, result);
}

/* The tunnel calls take a struct sock in later trees, and its socket before. */
static struct sock *tunnel_sock(void *argument)
{
	if (__same_type(udp_tunnel_sock_release, void(struct sock *)))
		return argument;
	return ((struct socket *)argument)->sk;
}

STAND_IN(void, setup_udp_tunnel_sock, struct net *net, void *tunnel,
	 const struct udp_tunnel_sock_cfg *config)
{
	to_udp_socket(tunnel_sock(tunnel))->receive = config->encap_rcv;
}

STAND_IN(void, udp_tunnel_sock_release, void *tunnel)
{
	struct sock *sk = tunnel_sock(tunnel);
	struct socket *socket = sk->sk_socket;

	/* Only the trees that take a socket wait for the receivers here. */
	if (tunnel != sk)
		synchronize_rcu();
	kernel_sock_shutdown(socket, SHUT_RDWR);
	sock_release(socket);
}

static struct net_device *find_receiver(const struct datagram *datagram)
{
	const struct sk_buff *skb = datagram->skb;
	struct in6_addr to;
	bool is_multicast;

	if (skb->protocol == htons(ETH_P_IP)) {
		ipv6_addr_set_v4mapped(ip_hdr(skb)->daddr, &to);
		is_multicast = ipv4_is_multicast(ip_hdr(skb)->daddr);
	} else {
		to = ipv6_hdr(skb)->daddr;
		is_multicast = ipv6_addr_is_multicast(&to);
	}
	return is_multicast ?
		       dev_get_by_index_rcu(&init_net, datagram->sender) :
		       route_owner(&to);
}

static void receive_datagram(struct wire_frame *frame)
{
	const struct datagram *datagram = container_of(frame, struct datagram,
						       frame);
	struct sk_buff *skb = datagram->skb;
	const int family = skb->protocol == htons(ETH_P_IP) ? AF_INET :
							      AF_INET6;
	struct udp_socket *udp;

	skb_orphan(skb);
	skb_dst_drop(skb);
	skb->dev = find_receiver(datagram);
	udp = *find_bound(&init_net, family, udp_hdr(skb)->dest);
	if (!skb->dev || !(skb->dev->flags & IFF_UP) || !udp || !udp->receive) {
		kfree_skb(skb);
		return;
	}
	memset(skb->cb, 0, sizeof(skb->cb));
	skb_pull(skb, skb_transport_offset(skb));
	udp->receive(&udp->sk, skb);
}

static void put_on_wire(struct sk_buff *skb, int sender)
{
	struct datagram *datagram = sim_scratch(sizeof(*datagram));

	datagram->frame.arrive = receive_datagram;
	datagram->skb = skb;
	datagram->sender = sender;
	if (packet_is_delayed())
		wire_send_late(&datagram->frame);
	else
		wire_send(&datagram->frame);
}

int ip_local_out(struct net *net, struct sock *sk, struct sk_buff *skb)
{
	const struct net_device *dev = skb_dst(skb)->dev;
	const int sender = dev->ifindex;
	struct sk_buff *copy;

	/* RoCE forbids fragments. The sender hears nothing of other losses. */
	if (dev->flags & IFF_UP && skb->len > dev->mtu) {
		kfree_skb(skb);
		return -EMSGSIZE;
	}
	if (!(dev->flags & IFF_UP) || packet_is_lost()) {
		kfree_skb(skb);
		return 0;
	}
	copy = packet_is_duplicated() ? skb_clone(skb, GFP_ATOMIC) : NULL;
	put_on_wire(skb, sender);
	if (copy)
		put_on_wire(copy, sender);
	return 0;
}

int ip6_local_out(struct net *net, struct sock *sk, struct sk_buff *skb)
{
	return ip_local_out(net, sk, skb);
}

void __ip_select_ident(struct net *net, struct iphdr *header, int segments)
{
	header->id = 0;
}

/* Every netdev takes all multicast packets, so its filter needs only memory. */
int dev_mc_add(struct net_device *dev, const unsigned char *address)
{
	void *entry = kmalloc(sizeof(struct netdev_hw_addr), GFP_ATOMIC);

	kfree(entry);
	return entry ? 0 : -ENOMEM;
}

DOES_NOTHING(dev_mc_del);
