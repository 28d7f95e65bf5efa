#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Usage: subsystems.sh
#
# Prints "TARGET SUBSYSTEM" for each optional subsystem of a Linux tree, and each
# fuzz target that its subsystem.mk names. "- SUBSYSTEM" says that it is unmarked.
# shellcheck source=harness/command/front/scripts/common.sh
. "$(dirname "$0")/common.sh"

find "$sources/harness/rdma" -name subsystem.mk -exec awk '
	sub(/_unmarked$/, "", $1) { print "-", $1 }
	sub(/_targets$/, "", $1) { for (i = 3; i <= NF; i++) print $i, $1 }' {} +
