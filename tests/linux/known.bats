#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
# The built-in known list hides nothing else, and a check of a fix can fail.

load ../helpers

LINUX=${TEST_LINUX:-/usr/src/linux-source-6.12.tar.xz}
FINDINGS=$ROOT/corpus/linux/findings

setup_file() {
	FUZZER=$("$CQFUZZ" build all --sanitizer address --linux "$LINUX")
	TREE=$(realpath "${FUZZER%/obj/*}/tree")
	export FUZZER TREE
}

# unnamed NAME: copies that reproducer without the line that makes it count.
unnamed() {
	grep -v '^# finding:' "$FINDINGS/$1.prog" >"$1.prog"
}

@test "each reproducer is known by its own entry, unless the file asks about it" {
	for file in "$FINDINGS"/*.prog; do
		name=$(basename "$file" .prog)
		echo "$name"
		is_of_this_tree "$file" || continue
		unnamed "$name"
		[[ $(json '.findings | select(all(.known))[].reason' run "$name.prog" --linux "$LINUX") == *"$name:"* ]]
	done
	run -1 "$CQFUZZ" run "$FINDINGS/softirq-rearm.prog" --linux "$LINUX"
	said 'it counts here'
	cp "$ROOT/corpus/linux/known.txt" own.txt
	run -0 "$CQFUZZ" run "$FINDINGS/softirq-rearm.prog" --linux "$LINUX" --known own.txt
}

@test "steps on an unrelated allocation count only if the entry says so" {
	unnamed counter-unbind-race
	printf '%s\n' 'signature *' 'when step atomic_set in __ib_alloc_cq' 'reason test: why' >near.txt
	run -1 "$CQFUZZ" run counter-unbind-race.prog --linux "$LINUX" --known near.txt
	sed '1a when steps anywhere' near.txt >anywhere.txt
	run -0 "$CQFUZZ" run counter-unbind-race.prog --linux "$LINUX" --known anywhere.txt
}

@test "what follows a warning is known only by the name of that warning's entry" {
	unnamed pool-before-client
	printf '%s\n' 'signature warning:ib_cq_pool_cleanup' 'reason first: why' \
		'signature *' 'when after first' 'reason second: why' >after.txt
	[[ $(json '.findings[].reason' run pool-before-client.prog --linux "$LINUX" --known after.txt) == *second:* ]]
	sed -i 's/after first/after fir/' after.txt
	run -1 "$CQFUZZ" run pool-before-client.prog --linux "$LINUX" --known after.txt
}

@test "another symptom of the bug that a file asks about fails too" {
	sed 's/^# finding:.*/# finding: use-after-free:ib_cq_poll_work:ib_free_cq/' \
		"$FINDINGS/work-requeued.prog" >other.prog
	run -1 "$CQFUZZ" run other.prog --linux "$LINUX"
	sed 's/^# finding:.*/# finding: data-race:ib_cq_pool_put:ib_cq_pool_put/' \
		"$FINDINGS/work-requeued.prog" >unrelated.prog
	run -0 "$CQFUZZ" run unrelated.prog --linux "$LINUX"
}

@test "a new bug with the signature of a known one is new" {
	"$ROOT/ci/linux-patch.sh" "$ROOT/corpus/linux/mistakes.txt" "$TREE" \
		free-without-cancel free-without-disable pool-put-unlocked >mistakes.patch
	for name in work-requeued softirq-rearm pool-put; do
		echo "$name"
		unnamed "$name"
		run -1 "$CQFUZZ" run "$name.prog" --linux "$LINUX" --patch mistakes.patch --search 10
		[[ $output != *reason:* ]]
	done
}

@test "a plain fuzz target tells the known cause from the statements of its build" {
	run -0 env CQFUZZ_KNOWN="$ROOT/corpus/linux/known.txt" "$FUZZER" "$FINDINGS/softirq-rearm.prog"
	sed 's/at IRQ_POLL_F_SCHED/at SOMETHING_ELSE/' "$ROOT/corpus/linux/known.txt" >other.txt
	run ! env CQFUZZ_KNOWN=other.txt "$FUZZER" "$FINDINGS/softirq-rearm.prog"
	said use-after-free
}

@test "an entry for one version of Linux excuses nothing on another" {
	unnamed xrcd-stays-busy
	printf 'signature *\nwhen linux %s\nreason a test\n' "$(awk '/^VERSION =/ { print $3 }' "$TREE/Makefile").*" >this
	printf 'signature *\nwhen linux 5.*\nreason a test\n' >other
	run -0 "$CQFUZZ" run xrcd-stays-busy.prog --linux "$LINUX" --known this
	run -1 "$CQFUZZ" run xrcd-stays-busy.prog --linux "$LINUX" --known other
}

@test "an edit to the tree during a search does not make a known finding new" {
	[ -n "${TEST_LINUX:-}" ] || skip "this builds a tree of its own, and is left to make test-linux"
	file=drivers/infiniband/core/cq.c
	mkdir -p "mine/${file%/*}"
	cp "$TREE/$file" "mine/$file"
	"$ROOT/harness/command/make/mirror.sh" "$TREE" mine
	# One job takes the targets in turn, so the last ones start after the edit.
	CQFUZZ_CACHE=$PWD/cache "$CQFUZZ" fuzz cq pool all --linux mine --sanitizer address --jobs 1 \
		--time 12 --no-shrink --json >result 2>log &
	until grep -q fuzzing log || [ -s result ] || ! kill -0 $!; do sleep 0.1; done
	sed -i '1i\\n\n\n\n\n' "mine/$file"
	wait $!
	jq -e '.findings | all(.known) and any(.reason | test("^(softirq-rearm|work-requeued):"))' result
}
