// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "kernel/linux/net/netlink.h"

#include <linux/netlink.h>
#include <net/netlink.h>
#include <net/sock.h>

#include "kernel/linux/stand_in.h"
#include "sim/sim.h"

/* A dump that takes more buffers than this is given up, as a reader may. */
#define MAX_DUMP_ROUNDS 16

struct kernel_socket {
	struct sock sock;
	struct kernel_socket *next;
	void (*input)(struct sk_buff *skb);
};

/* The sender's end. Its port number is its actor's, plus one. */
struct user_socket {
	bool privileged;
	bool dumping;
	int result;
	struct netlink_callback dump;
};

static struct kernel_socket *kernel_sockets;
static struct user_socket *user_sockets[NR_ACTORS];

static struct user_socket *sender_of(const struct sk_buff *skb)
{
	return user_sockets[NETLINK_CB(skb).portid - 1];
}

struct sock *__netlink_kernel_create(struct net *net, int protocol,
				     struct module *module,
				     struct netlink_kernel_cfg *cfg)
{
	struct kernel_socket *socket = kzalloc(sizeof(*socket), GFP_KERNEL);

	if (!socket)
		return NULL;
	sock_net_set(&socket->sock, net);
	socket->sock.sk_protocol = protocol;
	socket->input = cfg->input;
	socket->next = kernel_sockets;
	kernel_sockets = socket;
	return &socket->sock;
}

void netlink_kernel_release(struct sock *sock)
{
	struct kernel_socket **link = &kernel_sockets;

	if (!sock)
		return;
	while (*link && &(*link)->sock != sock)
		link = &(*link)->next;
	if (*link)
		*link = (*link)->next;
	kfree(sock);
}

struct nlmsghdr *__nlmsg_put(struct sk_buff *skb, u32 portid, u32 seq, int type,
			     int length, int flags)
{
	const int size = nlmsg_msg_size(length);
	struct nlmsghdr *header = skb_put(skb, NLMSG_ALIGN(size));

	*header = (struct nlmsghdr){ size, type, flags, seq, portid };
	return header;
}

int netlink_unicast(struct sock *sock, struct sk_buff *skb, u32 portid,
		    int nonblock)
{
	struct user_socket *to = portid - 1 < NR_ACTORS ?
					 user_sockets[portid - 1] :
					 NULL;
	const int length = skb->len;

	kfree_skb(skb);
	if (!to)
		return -ECONNREFUSED;
	to->result++;
	return length;
}

STAND_IN(int, netlink_broadcast, struct sock *sock, struct sk_buff *skb)
{
	kfree_skb(skb);
	return -ESRCH;
}

/* Later trees have the first as a wrapper of this one. */
__asm__(".globl netlink_broadcast_filtered; .set netlink_broadcast_filtered, netlink_broadcast");

DOES_NOTHING(netlink_has_listeners);

void netlink_ack(struct sk_buff *skb, struct nlmsghdr *header, int error,
		 const struct netlink_ext_ack *extack)
{
	if (error)
		sender_of(skb)->result = error;
}

bool netlink_capable(const struct sk_buff *skb, int capability)
{
	return sender_of(skb)->privileged;
}

bool netlink_ns_capable(const struct sk_buff *skb, struct user_namespace *ns,
			int capability)
{
	return sender_of(skb)->privileged;
}

/* Fills one buffer. The dump is over when it puts nothing more in one. */
static void dump_once(struct user_socket *user)
{
	struct sk_buff *skb = alloc_skb(NLMSG_GOODSIZE, GFP_KERNEL);
	int ret = -ENOBUFS;

	if (skb) {
		skb->sk = user->dump.skb->sk;
		ret = user->dump.dump(skb, &user->dump);
		kfree_skb(skb);
	}
	user->dumping = ret > 0;
	user->result = ret < 0 ? ret : user->result + !!ret;
}

/* The first buffer is filled at once, and the others as the sender reads. */
int __netlink_dump_start(struct sock *sock, struct sk_buff *skb,
			 const struct nlmsghdr *header,
			 struct netlink_dump_control *control)
{
	struct user_socket *user = sender_of(skb);

	user->dump = (struct netlink_callback){ .skb = skb,
						.nlh = header,
						.dump = control->dump };
	dump_once(user);
	return -EINTR;
}

int linux_netlink_request(struct net *net, int protocol, bool privileged,
			  const struct nlmsghdr *request)
{
	struct kernel_socket *kernel = kernel_sockets;
	struct user_socket user = { .privileged = privileged };
	struct sk_buff *skb;

	while (kernel && (sock_net(&kernel->sock) != net ||
			  kernel->sock.sk_protocol != protocol))
		kernel = kernel->next;
	if (!kernel)
		return -EPROTONOSUPPORT;
	skb = alloc_skb(request->nlmsg_len, GFP_KERNEL);
	if (!skb)
		return -ENOBUFS;
	skb_put_data(skb, request, request->nlmsg_len);
	skb->sk = &kernel->sock;
	NETLINK_CB(skb).sk = &kernel->sock;
	NETLINK_CB(skb).portid = sim_self() + 1;

	user_sockets[sim_self()] = &user;
	kernel->input(skb);
	for (int round = 1; user.dumping && round < MAX_DUMP_ROUNDS; round++)
		dump_once(&user);
	user_sockets[sim_self()] = NULL;
	kfree_skb(skb);
	return user.result;
}
