#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
# What a verdict is worth: loops, code that did not run, and findings that replay.

load ../helpers

QUICK=(--jobs 1 --seed 1 --sanitizer address)

# Most tests share one module, and so one build.
setup_file() {
	cat >"$BATS_FILE_TMPDIR/odd.c" <<-'END'
		#include <cqfuzz/module.h>
		#define OP(name) DEFINE_OP(name, .help = #name, .group = "module", .run = name)
		static bool ready;
		static int prepare(struct op_call *call) { ready = true; return 0; }
		static int spin_then_bug(struct op_call *call) { while (!ready); BUG(); return 0; }
		static int warn_then_bug(struct op_call *call) { WARN_ON(1); BUG(); return 0; }
		static void forgotten(void) { BUG(); }
		OP(prepare);
		OP(spin_then_bug);
		OP(warn_then_bug);
	END
	export ODD=$BATS_FILE_TMPDIR/odd.c
}

# program OPERATION...
program() {
	printf 'cqfuzz 1\ntask a\n'
	printf '  %s\n' "$@"
}

@test "each finding of a short search replays: a loop, and one behind a warning too" {
	run -1 --separate-stderr "$CQFUZZ" fuzz module --module "$ODD" --time 3 --keep-going --no-shrink \
		--json "${QUICK[@]}"
	jq -r '.findings[] | "\(.signature) \(.file)"' <<<"$output" >found
	grep -q '^livelock:spin_then_bug' found
	grep -q '^bug:warn_then_bug' found
	while read -r signature file; do
		json '.findings[] | select(.known | not) | .signature' run "$file" --module "$ODD" </dev/null |
			grep -xF "$signature"
	done <found
}

@test "shrink gets past a candidate that never ends" {
	program prepare spin_then_bug >long.prog
	run -1 "$CQFUZZ" shrink long.prog --module "$ODD" --sanitizer address --out short.prog
	grep -q '^# finding: bug:spin_then_bug' short.prog
	grep -q prepare short.prog
}

@test "the functions of a module that nothing called are named, and no others" {
	program prepare >one.prog
	run -0 "$CQFUZZ" run one.prog --module "$ODD" --sanitizer address
	said 'odd.c: forgotten() was never called'
	[ "$(json '.unexercised | map(scan("\\w+\\(")) | sort | join("")' run one.prog --module "$ODD" \
		--sanitizer address)" = 'forgotten(spin_then_bug(warn_then_bug(' ]
}

@test "changed lines and files that no run reached are named, and no others" {
	edit_core core/cq.c '/^void ib_free_cq(/,/^}/ {
		s/^{/{\n\t\/* A comment\n\t   holds no code. *\/\n\tmight_sleep();\n\tif (!cq) {\n\t\tBUG();\n\t}/
		s/^}/#ifdef CONFIG_ABSENT\n\tmdelay(1);\n#endif\n}/
	}' >change.patch
	printf -- '--- /dev/null\n+++ b/core/notes.txt\n@@ -0,0 +1 @@\n+Nothing reads this.\n' >>change.patch
	run -0 --separate-stderr "$CQFUZZ" fuzz cq --patch change.patch --time 1 --json "${QUICK[@]}"
	jq -r '.unexercised[]' <<<"$output" | sed 's/:[0-9][0-9]* / /' >named
	diff - named <<-'END'
		core/cq.c never ran: BUG();
		core/cq.c is not compiled in: mdelay(1);
		core/notes.txt is not built
	END
	# shellcheck disable=SC2154 # bats sets it.
	tail -n 5 <<<"$stderr" | grep 'never ran: BUG'

	printf 'cqfuzz 1\ntask a\n  ctx0 = open\n' >elsewhere.prog
	run -0 "$CQFUZZ" run elsewhere.prog --patch change.patch --sanitizer address
	said 'never ran: might_sleep();'
	[ "$(json '.unexercised | length' run elsewhere.prog --sanitizer address)" = 0 ]
}

@test "a failed destroy excuses the warning that answers it, and no other" {
	{ program 'cq0 = alloc_cq' 'free_cq cq0' && echo 'fault pre_destroy_cq in a:2'; } >fails.prog
	run -0 "$CQFUZZ" run fails.prog --sanitizer address
	edit_core core/cq.c '/a kernel CQ could not be disabled/a\\tWARN_ON(ret == -EIO);' >warns.patch
	run -1 "$CQFUZZ" run fails.prog --patch warns.patch --sanitizer address
	said 'ret == -'
}

@test "a search that only loaded its corpus says so" {
	mkdir -p out/corpus/cq
	for _ in $(seq 40); do echo '  ping_pong qp0 rounds=140 count=16'; done >slow
	for i in $(seq 1000); do
		{ program 'cq0 = alloc_cq' 'qp0 = create_qp cq0' && cat slow; } >"out/corpus/cq/$i"
	done
	run -0 "$CQFUZZ" fuzz cq --time 0.5 --out out "${QUICK[@]}"
	said 'never began to search'
	[ "$(json '.notes | length' fuzz cq --time 3 --no-corpus "${QUICK[@]}")" = 0 ]
}

@test "a resumed search does not save its interleavings all over again" {
	fuzzer=$("$CQFUZZ" build pool --sanitizer address)
	mkdir corpus
	# libFuzzer would also save shorter forms of the inputs that it has loaded.
	for seed in 1 2 3; do
		"$fuzzer" -seed="$seed" -runs=$((13000 + ${sizes[seed - 1]:-0})) -reduce_inputs=0 -verbosity=0 corpus 2>/dev/null
		sizes[seed]=$(find corpus -type f | wc -l)
	done
	echo "${sizes[*]}"
	[ $((sizes[3] - sizes[2])) -lt $((sizes[1] / 5)) ]
}

@test "run tells a finding that has moved from one that a patch has fixed" {
	file=$(json '.findings[0].file' fuzz cq --patch "$RACE_BUG" --no-corpus "${QUICK[@]}")
	sed '/^switch/d; /^schedule/d' "$file" >moved.prog
	run -0 "$CQFUZZ" run moved.prog --patch "$RACE_BUG"
	said 'a new scheduling point'
	said 'add --search 10'
	run -1 "$CQFUZZ" run moved.prog --patch "$RACE_BUG" --search 10
	run -0 "$CQFUZZ" run "$file"
	said 'is gone'
}

@test "a condition on a party or a step that is misspelt is refused" {
	while IFS=/ read -r condition complaint; do
		printf 'signature *\nwhen %s\nreason a test\n' "$condition" >known
		run -2 "$CQFUZZ" run "$RACE" --known known --sanitizer address
		said "known:2: $complaint"
	done <<-'END'
		party/expected 'in FUNCTION'
		party write at cqe/expected 'in FUNCTION', not 'at'
		party in a at/'at' takes a word
		party in a||b/'in' takes a word
		party read locked in a/'locked' can only follow
		party in a in b in c in d in e/more than 4 functions
		step spinlock in a/no step on an object is called 'spinlock'
		kind a b/'kind' takes one word
		linux/'linux' takes one version
	END
}
