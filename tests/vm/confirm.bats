#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
# cqfuzz confirm, on a real kernel that is built from Debian's Linux 7.3.

load ../helpers

FINDINGS=$ROOT/corpus/linux/findings

setup_file() {
	TREE=${TEST_LINUX:-$("$ROOT/ci/linux-source.sh" 7.3)}
	export TREE
}

@test "a race is confirmed, and is quiet with its fix" {
	run -1 "$CQFUZZ" confirm "$FINDINGS/softirq-rearm.prog" --linux "$TREE" --out out
	said 'CONFIRMED: use-after-free'
	grep -q 'BUG: KASAN: slab-use-after-free' out/console.log

	"$ROOT/ci/linux-patch.sh" "$ROOT/corpus/linux/fixes.txt" "$TREE" softirq-rearm >fix.patch
	run -0 "$CQFUZZ" confirm "$FINDINGS/softirq-rearm.prog" --linux "$TREE" --patch fix.patch --out out
	said 'Quiet: use-after-free'
	grep -q 'repro: place 1 was reached' out/console.log
}

@test "a boot that is cut short is no verdict, and leaves no VM" {
	run -2 "$CQFUZZ" confirm "$FINDINGS/rxe/rxe-pool-rcu.prog" --linux "$TREE" --time 1 --out out
	said 'the kernel did not boot'
	run -1 grep -ls "$PWD/out" <(ls -l /proc/[0-9]*/fd 2>/dev/null)
}

@test "a finding that no detector can see is refused" {
	run -2 "$CQFUZZ" confirm "$FINDINGS/rxe/rxe-flush-unsolicited.prog" --linux "$TREE"
	said 'no detector of a real kernel can see'
}

@test "a finding that needs a hardware driver is no verdict" {
	run -2 "$CQFUZZ" confirm "$FINDINGS/work-requeued.prog" --linux "$TREE" --out out
	said 'not seen over rxe'
	said 'the reproducer is incomplete'
}

@test "generated programs give the same results in both" {
	COUNT=50 "$ROOT/ci/compare-vm.sh" "$TREE"
}
