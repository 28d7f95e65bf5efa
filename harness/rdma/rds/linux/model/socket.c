// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#include "rdma/rds/linux/socket.h"

#include <linux/anon_inodes.h>
#include <linux/poll.h>

#include "kernel/linux/net/socket.h"
#include "kernel/linux/stand_in.h"
#include "kernel/syscall.h"

#define DEFAULT_BUFFER_BYTES 212992

static const struct net_proto_family *families[NPROTO];

DOES_NOTHING(proto_register);
DOES_NOTHING(proto_unregister);

int sock_register(const struct net_proto_family *family)
{
	families[family->family] = family;
	return 0;
}

void sock_unregister(int family)
{
	families[family] = NULL;
	synchronize_rcu();
}

struct sock *sk_alloc(struct net *net, int family, gfp_t flags,
		      struct proto *proto, int is_kernel)
{
	const struct socket_protocol protocol = { .sock_size =
							  proto->obj_size };

	return socket_new_sock(&protocol, net, family, flags);
}

void sock_init_data(struct socket *socket, struct sock *sk)
{
	socket_attach(socket, sk);
	skb_queue_head_init(&sk->sk_error_queue);
	sk->sk_type = socket->type;
	sk->sk_wq = &socket->wq;
	sk->sk_allocation = GFP_KERNEL;
	sk->sk_sndbuf = sk->sk_rcvbuf = DEFAULT_BUFFER_BYTES;
	/* The process sets both timeouts, since it has no signal to count on. */
	sk->sk_sndtimeo = sk->sk_rcvtimeo = HZ;
}

/* A socket lies in its inode, which is freed after a grace period. */
static void free_socket(struct socket *socket)
{
	if (socket->ops)
		socket->ops->release(socket);
	kfree_rcu(socket, wq.rcu);
}

static int release_file(struct inode *inode, struct file *file)
{
	free_socket(file->private_data);
	return 0;
}

static __poll_t poll_file(struct file *file, poll_table *table)
{
	struct socket *socket = file->private_data;

	return socket->ops->poll(file, socket, table);
}

static const struct file_operations socket_file_operations = {
	.release = release_file,
	.poll = poll_file,
};

static int install(struct socket *socket)
{
	const int fd = get_unused_fd_flags(0);

	if (fd < 0)
		return fd;
	socket->file = anon_inode_getfile("socket", &socket_file_operations,
					  socket, O_RDWR);
	if (IS_ERR(socket->file)) {
		put_unused_fd(fd);
		return PTR_ERR(socket->file);
	}
	fd_install(fd, socket->file);
	return fd;
}

int socket_open(int family, int type)
{
	struct socket *socket;
	int ret;

	if (!families[family])
		return -EAFNOSUPPORT;
	socket = socket_new(&(struct socket_protocol){ .type = type });
	if (!socket)
		return -ENFILE;
	init_waitqueue_head(&socket->wq.wait);
	ret = families[family]->create(&init_net, socket, 0, false) ?:
		      install(socket);
	if (ret < 0)
		free_socket(socket);
	return ret;
}

struct socket *socket_enter(int fd)
{
	struct file *file = fget(fd);

	if (file && file->f_op == &socket_file_operations)
		return file->private_data;
	if (file)
		fput(file);
	return NULL;
}

int socket_leave(struct socket *socket, int result)
{
	fput(socket->file);
	kernel_return_to_user();
	return result;
}

/* A message that does not fit is cut short, which is no error. */
int put_cmsg(struct msghdr *message, int level, int type, int size, void *data)
{
	const size_t room = message->msg_controllen;
	const struct cmsghdr header = { min(CMSG_LEN(size), room), level,
					type };
	struct cmsghdr __user *to = message->msg_control_user;

	if (header.cmsg_len < CMSG_LEN(size))
		message->msg_flags |= MSG_CTRUNC;
	if (room < sizeof(header))
		return 0;
	if (copy_to_user(to, &header, sizeof(header)) ||
	    copy_to_user(to + 1, data, header.cmsg_len - sizeof(header)))
		return -EFAULT;
	message->msg_control_user += min(CMSG_SPACE(size), room);
	message->msg_controllen -= min(CMSG_SPACE(size), room);
	return 0;
}
