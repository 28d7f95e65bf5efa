#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
# When a Linux tree does not build, the message says whose fault that is.

load ../helpers

# blame VERSION LINE: says what a build of that version with that error is told.
blame() {
	printf '%s\n' 'In file included from somewhere:' "$2" 'make: *** [x.o] Error 1' >log
	CODE_NAME=Linux CODE_VERSION=$1 run -125 "$ROOT/harness/command/front/scripts/blame.sh" log code
}

@test "the version and the place of the first error decide" {
	blame 7.10.0-rc1 './harness/kernel/linux/prelude.h:3:1: error: no such type'
	said 'this tree is newer than cqfuzz knows (Linux 6.1 to 7.3)'
	said 'prelude.h:3:1: error: no such type'
	blame 8.0.0 'ld.lld: error: duplicate symbol: kfree'
	said 'this tree is newer'
	blame 5.15.9 'obj/linux/lib/idr.c:3:1: error: no such type'
	said 'this tree is older'
	blame 7.3.1 'obj/linux/lib/idr.c:3:1: error: no such type'
	said "the error is in the tree's own lib/idr.c"
	[[ $output != *'cqfuzz knows'* ]]
}

@test "a tree that fails without the patch is blamed, and the patch is not" {
	local fuzzer tree header=include/rdma/ib_verbs.h
	fuzzer=$("$CQFUZZ" build cq --sanitizer address --linux "${TEST_LINUX:-/usr/src/linux-source-6.12.tar.xz}")
	tree=$(realpath "${fuzzer%/obj/*}/tree")
	mkdir -p next/include/rdma
	sed 's/^VERSION = .*/VERSION = 9/' "$tree/Makefile" >next/Makefile
	# A new release takes a name that cqfuzz's own driver uses.
	{ cat "$tree/$header" && echo 'extern int simdev_poll_cq;'; } >next/$header
	"$ROOT/harness/command/make/mirror.sh" "$tree" next
	printf '%s\n' '--- /dev/null' '+++ b/README.new' '@@ -0,0 +1 @@' +text >harmless.patch
	run -125 "$CQFUZZ" list --linux next --patch harmless.patch
	said 'this tree is newer than cqfuzz knows'
	said "error: redefinition of 'simdev_poll_cq'"

	echo 'nonsense here;' >>next/$header
	run -125 "$CQFUZZ" list --linux next
	said "the error is in the tree's own $header"
}
