#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# The first process of the VM that `cqfuzz confirm` boots. The kernel's command line
# sets $attempts, and the host reads the lines that start with "vm:".
export PATH=/usr/bin:/usr/sbin:/bin
/bin/busybox --install -s /bin
mkdir -p /proc /sys /dev
mount -t proc proc /proc
mount -t sysfs sysfs /sys
mount -t devtmpfs devtmpfs /dev
mount -t debugfs debugfs /sys/kernel/debug
echo 8 >/proc/sys/kernel/printk
# Through the kernel's log, no line is cut in two by one of the kernel's own.
echo on >/proc/sys/kernel/printk_devkmsg
exec >/dev/kmsg 2>&1

echo "vm: booted"
last=$((${attempts:-1} - 1))
for attempt in $(seq 0 "$last"); do
	echo "vm: attempt $attempt"
	MORE_TO_COME=$((attempt < last)) /repro/run.sh "$attempt" && echo "vm: the reproducer ran"
done
# The last frees and works may still go wrong.
sleep 1
echo "vm: done"
reboot -f
