#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Usage: vm-tools.sh
#
# Fails, before a long build, unless the machine has what a confirmation needs.
# shellcheck source=harness/command/front/scripts/common.sh
. "$(dirname "$0")/common.sh"

missing=
for tool in gcc:gcc qemu-system-x86_64:qemu-system-x86 busybox:busybox-static rdma:iproute2; do
	PATH=$PATH:/usr/sbin command -v "${tool%:*}" >/dev/null || missing="$missing ${tool#*:}"
done
for file in include/gelf.h:libelf-dev include/infiniband/verbs.h:libibverbs-dev \
	include/rdma/rdma_cma.h:librdmacm-dev ../etc/libibverbs.d/rxe.driver:ibverbs-providers; do
	[ -e "/usr/${file%:*}" ] || missing="$missing ${file#*:}"
done
[ -z "$missing" ] || fail 2 "a real kernel needs these Debian packages, or your system's equivalents:" \
	"  sudo apt-get install$missing"
