#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Usage: run.sh [ATTEMPT]
#
# Runs the reproducer once, as root, on a test machine whose kernel has
# delays.patch and kernel.config. It is meant to crash that kernel. Each ATTEMPT
# from 0 to 4 uses the delays in another way. With MORE_TO_COME=1, it leaves the
# modules loaded and the search for leaks to a later run.
cd "$(dirname "$0")" || exit 2

# put VALUE FILE...
put() {
	value=$1
	shift
	for file; do
		[ ! -e "$file" ] || echo "$value" >"$file"
	done
}

# An allocation that may sleep has to fail too, when its turn comes.
put N /sys/kernel/debug/fail*/ignore-gfp-wait
put 0 /sys/kernel/debug/fail*/verbose
# KCSAN is to watch each access for as long as repro.c expects.
put 40000 /sys/module/kcsan/parameters/udelay_task
put 10 /proc/sys/kernel/hung_task_timeout_secs
# A delay may keep a whole CPU busy, so the first is kept for the reproducer itself.
put e /sys/devices/virtual/workqueue/cpumask

if [ ! -d "/sys/module/$(cat driver)" ]; then
	modprobe ib_core recv_queue_size=64 send_queue_size=64
	modprobe dummy 2>/dev/null
fi
modprobe -a ib_uverbs rdma_ucm "$(cat driver)" || exit 2
[ ! -e consumer.sh ] || sh consumer.sh load || exit 2
[ ! -e repro_module.ko ] || insmod repro_module.ko || exit 2

./repro "$@"
status=$?

for netdev in repro0 repro1; do
	[ -e "/sys/class/net/$netdev" ] || continue
	ip link delete "$netdev" 2>/dev/null
done
if [ "${MORE_TO_COME:-0}" -ne 0 ]; then
	rmmod repro_module 2>/dev/null
	exit "$status"
fi

# kmemleak names the functions of a module only while that is loaded.
if grep -q kmemleak=on /proc/cmdline; then
	sleep 6
	put scan /sys/kernel/debug/kmemleak /sys/kernel/debug/kmemleak
	# The output may be /dev/kmsg, which takes one line at a time.
	awk '{ print; fflush() }' /sys/kernel/debug/kmemleak
fi
rmmod repro_module 2>/dev/null
[ ! -e consumer.sh ] || sh consumer.sh unload 2>/dev/null
for module in "$(cat driver)" rdma_ucm rdma_cm iw_cm ib_cm ib_uverbs ib_uverbs_support ib_core; do
	rmmod "$module" 2>/dev/null
done
exit "$status"
