#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Usage: ci/compare-vm.sh TREE [TARGET]
#
# Checks the simulator against a real kernel. It generates programs for TARGET (rxe),
# keeps those of one task without their faults and schedules, and runs them in both,
# until COUNT (500) have been compared. Prints each difference, and fails unless 95%
# of the programs agree.
#
# A program that changes a link or a netdev costs the VM ten times as much as another,
# so those are left out unless LINKS=1.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=ci/common.sh
. "$root/ci/common.sh"

[ $# -ge 1 ] || fail "usage: $0 TREE [TARGET]"
tree=$1 target=${2:-rxe} count=${COUNT:-500}
out=$root/build/compare-vm
link_operations='netdev|rdma_link|rdma_rename|rdma_show|rdma_resources|unplug|fatal_error|cycle_cpu'
compared=0 differing=0 seed=1 tried=0

rm -rf "$out"
while [ "$compared" -lt "$count" ]; do
	# About a fifth of all programs have one task.
	batch=$((count < 125 ? 20 * count : 2500)) folder=$out/$seed
	"$cqfuzz" generate "$target" --linux "$tree" --seed "$seed" --count "$batch" --out "$folder" >/dev/null
	grep -c '^task ' "$folder"/*.prog | sed -n '/:1$/!s/:[0-9]*$//p' | xargs -d '\n' rm
	[ "${LINKS:-0}" -ne 0 ] || grep -lE "^  ($link_operations)( |\$)" "$folder"/*.prog | xargs -r -d '\n' rm
	# libibverbs chooses the door and the driver's data itself.
	sed -i -E '/^(fault|schedule|switch) /d; s/ (via=(write|ioctl)|udata=[0-9])//g' "$folder"/*.prog
	"$cqfuzz" confirm --results "$folder"/*.prog --linux "$tree" --sanitizer address --json \
		--out "$folder/export" >"$work/json" 2>"$work/log" || [ $? -eq 1 ] || fail "$(tail -n 3 "$work/log")"
	jq -r '.results.differences[], .other_reports[]' "$work/json"
	[ "$(jq .results.compared "$work/json")" -gt 0 ] || fail "no program of $target could be run"
	compared=$((compared + $(jq .results.compared "$work/json")))
	differing=$((differing + $(jq '.results.differences | length' "$work/json")))
	tried=$((tried + $(find "$folder" -name '*.prog' | wc -l)))
	seed=$((seed + batch))
done
echo "$((compared - differing)) of $compared programs agree. $((tried - compared)) more have a step that no reproducer can take."
[ $((20 * differing)) -le "$compared" ]
