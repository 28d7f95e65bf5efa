/* SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause */
/* Sockets of a registered family, with a descriptor, as a process has them. */
#ifndef CQFUZZ_RDMA_RDS_LINUX_SOCKET_H
#define CQFUZZ_RDMA_RDS_LINUX_SOCKET_H

#include <net/sock.h>

/* This is socket(). It returns a descriptor or an errno. */
int socket_open(int family, int type);

/* Returns the socket behind @fd with a reference to its file, or NULL. */
struct socket *socket_enter(int fd);
/* Drops that reference and returns to user space with @result. */
int socket_leave(struct socket *socket, int result);

#endif
