// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
/* Breaks connections, which takes RDS's own headers, and unloads RDS when a run ends. */
#include <linux/delay.h>

#include "kernel/linux/net/netdev.h"
#include "kernel/syscall.h"
#include "rdma/rds/linux/process.h"
#include "run/world.h"
#include "sim/sim.h"

/* The headers that this one needs are not written for this warning. */
#pragma clang diagnostic ignored "-Wdangling-else"
#include <rds_single_path.h>
#include <ib.h>

#define MAX_ROUNDS 100

/* This is all that RDS does when its QP fails or its peer disconnects. */
int run_rds_drop(struct op_call *call)
{
	struct socket *socket = socket_enter(rds_arg(call, 0)->fd);
	struct rds_connection *conn;

	if (!socket)
		return -EBADF;
	conn = rds_sk_to_rs(socket->sk)->rs_conn;
	if (!conn || conn->c_trans->t_type != RDS_TRANS_IB ||
	    !rds_conn_up(conn))
		return socket_leave(socket, OP_SKIPPED);
	/* Such an event comes after all that set the connection up. */
	mutex_lock(&conn->c_cm_lock);
	rds_conn_drop(conn);
	mutex_unlock(&conn->c_cm_lock);
	return socket_leave(socket, 0);
}

/* Returns whether any connection still uses a device. */
static bool drop_connections(void)
{
	struct rds_ib_connection *each;
	struct rds_ib_device *device;
	bool any = false;

	down_read(&rds_ib_devices_lock);
	list_for_each_entry(device, &rds_ib_devices, list) {
		spin_lock_irq(&device->spinlock);
		list_for_each_entry(each, &device->conn_list, ib_node) {
			if (rds_conn_state(each->conn) !=
			    RDS_CONN_DISCONNECTING)
				rds_conn_drop(each->conn);
			any = true;
		}
		spin_unlock_irq(&device->spinlock);
	}
	up_read(&rds_ib_devices_lock);
	return any;
}

/*
 * RDS does not wait for its connections as it unloads, nor for its PD when a device
 * goes. Every run would end in one of those findings, so the link goes down first,
 * and RDS unloads before the device is removed.
 */
static void unload_rds(void)
{
	unsigned int rounds = 0;

	kernel_close_all();
	kernel_return_to_user();
	linux_netdev_change(0, NETDEV_DO_DOWN, 0);
	do
		sim_wait_timeout(&rounds, "RDS to come to rest",
				 100 * SIM_MSEC);
	while (drop_connections() && ++rounds < MAX_ROUNDS);
	kernel_unload("rds");
}
DEFINE_WORLD_HOOK(STAGE_LEAVE, unload_rds);
