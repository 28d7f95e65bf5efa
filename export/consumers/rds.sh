#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Usage: consumer.sh load|unload
#
# Small rings fill up soon, and are soon flushed.
if [ "$1" = unload ]; then
	rmmod rds_rdma
	exec rmmod rds
fi
modprobe rds_rdma && cd /proc/sys/net/rds/ib || exit
echo 16 >max_send_wr
echo 16 >max_recv_wr
echo 4 >max_unsignaled_wr
