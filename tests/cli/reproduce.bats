#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
# From a saved finding to a verified fix: run, shrink, explain, explore and sweep.

load ../helpers

@test "a finding says when its patch is missing, and that one schedule proves little" {
	run -0 "$CQFUZZ" run "$RACE"
	said 'is a --patch missing?'
	said 'add --search'
}

@test "a schedule that no longer fits is noted" {
	sed 's/^\(switch in [^ ]*\) before [a-z_]*\( nth=[0-9]*\)\?/\1 before kfree nth=99/' "$RACE" >moved.prog
	run -0 "$CQFUZZ" run moved.prog
	said 'no longer fits'
}

@test "--search catches a fix that only narrows the window, and passes the right one" {
	cp "$RACE" race.prog
	narrow=$ROOT/tests/cli/narrow-window.patch
	run -0 "$CQFUZZ" run race.prog --patch "$RACE_BUG" --patch "$narrow"
	run -1 "$CQFUZZ" run race.prog --patch "$RACE_BUG" --patch "$narrow" --search 10
	run -1 "$CQFUZZ" run race.variant.prog --patch "$RACE_BUG" --patch "$narrow"
	run -0 "$CQFUZZ" run race.prog --search 2
	said 'nothing new after'
}

@test "a shrunk program is small, and loses its finding with any one line" {
	run -1 "$CQFUZZ" fuzz cq --patch "$RACE_BUG" --no-corpus --no-shrink --seed 2 --jobs 1 --sanitizer address
	run -1 --separate-stderr "$CQFUZZ" shrink cqfuzz-out/findings/*/found.prog --patch "$RACE_BUG" --out small.prog --json
	jq -e '.after.operations <= 10 and .after.switches <= 4' <<<"$output"
	signature=$(jq -r '.findings[0].signature' <<<"$output")
	grep -nvE '^(#|$|cqfuzz|target)' small.prog | while IFS=: read -r line _; do
		sed "${line}d" small.prog >"less$line.prog"
	done
	json '.findings[].signature' run less*.prog --patch "$RACE_BUG" >signatures
	run -1 grep -Fx "$signature" signatures
}

@test "the explanation shows the cancel, then the interrupt, within 72 columns" {
	run -1 "$CQFUZZ" explain "$RACE" --patch "$RACE_BUG"
	[[ $output == *cancel_work_sync*'<hard irq>'*queue_work*ib_cq_poll_work*'allocated by'* ]]
	[ "$(wc -L <<<"$output")" -le 72 ]
	[[ $output != *harness/sim* && $output != *run_alloc_cq* ]]
}

@test "gdb stops in the code under test, and shows every actor" {
	run "$CQFUZZ" run "$RACE" --patch "$RACE_BUG" --gdb <<<$'actors\nto-step 20\nquit'
	said 'is running'
	said 'is preempted'
	said ib_free_cq
}

@test "explore finds a bug without its schedule, and clears the fixed core" {
	grep -v '^switch' "$RACE" >bare.prog
	run -0 "$CQFUZZ" run bare.prog --patch "$RACE_BUG"
	run -1 "$CQFUZZ" explore bare.prog --patch "$RACE_BUG"
	run -1 "$CQFUZZ" run bare.explored.prog --patch "$RACE_BUG"
	run -0 "$CQFUZZ" explore bare.prog
	said 'with at most 2 preemptions'
	run -0 "$CQFUZZ" explore bare.prog --preemptions 50 --time 0.2
	said 'ran out of time'
}

@test "sweep finds a leak on an error path" {
	printf 'cqfuzz 1\ntask a\ncq0 = alloc_cq\n' >one.prog
	run -0 "$CQFUZZ" sweep one.prog
	said create_cq
	edit_core core/cq.c '/^err_free_wc:/{n;d}' >leak.patch
	run -1 "$CQFUZZ" sweep one.prog --patch leak.patch --sanitizer address
	said memory-leak:__ib_alloc_cq
}

@test "a program as people paste it reads like a clean one" {
	want=$(json .trace_hash run "$RACE")
	{
		printf '\xef\xbb\xbfThe crash\r\n> ```\r\n'
		tr '[:lower:]' '[:upper:]' <"$RACE" | sed 's/^ */> \xc2\xa0/; s/$/ \r/'
		printf '> ```\r\n'
	} >pasted.txt
	[ "$(json .trace_hash run - <pasted.txt)" = "$want" ]
}

@test "a typo gets its file, line and the nearest word, and a newer format its name" {
	printf 'cqfuzz 1\ntask a\ncq0 = aloc_cq\n' >typo.prog
	run -2 "$CQFUZZ" run typo.prog
	said "typo.prog:3: unknown operation 'aloc_cq'; did you mean 'alloc_cq'?"
	cp typo.prog clusterfuzz-testcase-minimized-1
	run -0 "$CQFUZZ" run clusterfuzz-testcase-minimized-1
	said 'dropped 1 line'
	run -2 "$CQFUZZ" run - <<<'cqfuzz 2'
	said 'version 2'
}

@test "endless input is refused in little memory" {
	run -2 bash -c "ulimit -v 100000; yes | '$CQFUZZ' run -"
	said MiB
}

@test "bad usage exits 2, and code that does not build exits 125" {
	run -2 "$CQFUZZ" fuzz nothing
	run -2 "$CQFUZZ" fuzz --time soon
	run -2 "$CQFUZZ" run missing.prog
	run -2 "$CQFUZZ" list --patch "$RACE_BUG" --patch "$RACE_BUG"
	said 'does not apply'
	edit_core core/cq.c 's/^void ib_free_cq/nonsense &/' >broken.patch
	run -125 "$CQFUZZ" run "$RACE" --patch broken.patch
	said 'core/cq.c'
}
