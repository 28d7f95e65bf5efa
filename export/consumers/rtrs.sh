#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Usage: consumer.sh load|unload
#
# By default the server takes 64 MB for each session.
if [ "$1" = unload ]; then
	rmmod rtrs_client
	rmmod rtrs_server
	exec rmmod rtrs_core
fi
# rtrs itself waits for 30 s, for each path, if its peer has gone.
echo 100 >/proc/sys/kernel/hung_task_timeout_secs
modprobe rtrs_client && modprobe rtrs_server sess_queue_depth=4 max_chunk_size=8192
