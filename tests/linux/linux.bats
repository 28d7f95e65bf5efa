#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
# Debian's Linux 6.12, from its tarball, or the tree that TEST_LINUX names.

load ../helpers

LINUX=${TEST_LINUX:-/usr/src/linux-source-6.12.tar.xz}

setup_file() {
	local fuzzer
	fuzzer=$("$CQFUZZ" build cq --sanitizer address --linux "$LINUX")
	TREE=$(realpath "${fuzzer%/obj/*}/tree")
	export TREE
	touch "$BATS_FILE_TMPDIR/began"
}

# plant FILE FUNCTION SED_COMMANDS: prints that change as a patch.
plant() {
	echo "change | drivers/infiniband/core/$1 | $2 | $3" >table
	"$ROOT/ci/linux-patch.sh" table "$TREE"
}

@test "every target runs under both sanitizers, and finds only what is known" {
	"$CQFUZZ" fuzz --linux "$LINUX" --time 20 --json >result
	jq -e '(.findings | length > 0 and all(.known)) and (.workers | all(.executions > 0))' result
}

@test "each known finding reproduces, is new without the list, and goes with its fix" {
	"$ROOT/ci/linux-patch.sh" "$ROOT/corpus/linux/fixes.txt" "$TREE" >fixes.patch
	for file in "$ROOT"/corpus/linux/findings/*.prog; do
		echo "$file"
		is_of_this_tree "$file" || continue
		run -1 "$CQFUZZ" run "$file" --linux "$LINUX" --known /dev/null
	done
	"$CQFUZZ" run "$ROOT"/corpus/linux/findings/*.prog --linux "$LINUX" --known /dev/null \
		--patch fixes.patch --search 10 --out .
}

@test "without the call of pre_destroy_cq, the race is new despite the known list" {
	plant cq.c ib_free_cq '/= cq->device->ops.pre_destroy_cq/d' >bug.patch
	run -1 "$CQFUZZ" fuzz cq --linux "$LINUX" --patch bug.patch --sanitizer address --no-shrink
}

@test "an object that the xarray moves is still published in order" {
	run -0 "$CQFUZZ" run "$ROOT/tests/linux/table-shrinks.prog" --linux "$LINUX" --sanitizer thread
}

@test "the counter of a QP that a fault leaves behind is no leak" {
	run -0 "$CQFUZZ" run "$ROOT/tests/linux/kept-counter.prog" --linux "$LINUX" --sanitizer address
}

@test "a function that cqfuzz lacks is named, as a gap" {
	plant cq.c ib_free_cq 's/^\tkfree(cq);/\temergency_restart();\n&/; s/^{/{\n\tvoid emergency_restart(void);/' >gap.patch
	run -125 "$CQFUZZ" run "$RACE" --linux "$LINUX" --patch gap.patch --sanitizer address
	said 'cqfuzz does not provide emergency_restart'
	run -125 --separate-stderr "$CQFUZZ" fuzz cq --linux "$LINUX" --patch gap.patch --sanitizer address \
		--time 2 --jobs 1 --json
	jq -e '(.findings | all(.known)) and .gaps[0].kind == "harness-gap"' <<<"$output"
}

@test "list says what the tree lacks" {
	[ "$(json '.operations[] | select(.available | not) | .name | select(test("^resize_cq|dmah|comp_cntr") | not)' list --linux "$LINUX")" = change_cq_ctx ]
}

@test "the reference core returns what Linux does, with the same driver calls" {
	cp "$ROOT"/tests/linux/same/*.prog .
	# Newer trees have no ib_resize_cq() to compare with.
	grep -q ib_resize_cq "$TREE/include/rdma/ib_verbs.h" || sed -i '/^ *resize_cq /d' ./*.prog
	"$ROOT/ci/compare.sh" "$LINUX" ./*.prog
}

@test "a wrong tree, a wrong patch and a tree that does not compile are told apart" {
	run -2 "$CQFUZZ" list --linux .
	said 'is not a Linux tree'
	plant cq.c ib_free_cq 's/^{/{ nonsense/' >broken.patch
	run -2 "$CQFUZZ" list --linux "$LINUX" --patch broken.patch --patch broken.patch
	said 'does not apply'
	run -125 "$CQFUZZ" list --linux "$LINUX" --patch broken.patch
	said 'your patch is broken'
	said 'drivers/infiniband/core/cq.c'
}

@test "the tree has not been written to" {
	[ -z "$(find "$TREE" -newer "$BATS_FILE_TMPDIR/began" -print -quit)" ]
}
