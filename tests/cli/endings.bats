#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
# Exit codes and JSON when something goes wrong, and known lists in odd forms.
# shellcheck disable=SC2154 # bats sets $stderr.

load ../helpers

setup() {
	cd "$BATS_TEST_TMPDIR" || return
	printf 'cqfuzz 1\ntask a\n  cq0 = alloc_cq\n  free_cq cq0\n' >cq.prog
	edit_core core/cq.c '/^void ib_free_cq(/{n;s/$/ BUG();/}' >bug.patch
	"$CQFUZZ" run cq.prog --sanitizer address
}

# Whether the last run printed one JSON object, of which FILTER holds.
answered() {
	jq -es "length == 1 and (.[0] | has(\"findings\") and ($1))" <<<"$output"
}

@test "a patch that does not apply makes git bisect skip, but a missing one does not" {
	sed 's/^ void ib_free_cq/ void other/; s/^-{/-}/' bug.patch >stale.patch
	run -125 "$CQFUZZ" run cq.prog --patch stale.patch
	said 'does not apply'
	run -2 "$CQFUZZ" fuzz --patch stale.patch
	run -2 "$CQFUZZ" run cq.prog --patch missing.patch
	said 'missing.patch: cannot read: No such file'
}

@test "--json names the error" {
	local code words cause
	echo nonsense >bad.list
	edit_core core/cq.c '1a nonsense here;' >broken.patch
	while IFS='|' read -r code words cause; do
		# shellcheck disable=SC2086
		run "-$code" --separate-stderr "$CQFUZZ" $words --json --sanitizer address </dev/null
		answered ".errors[0].message | contains(\"$cause\")"
	done <<-'END'
		2|run --nonsense|unknown option
		2|run missing.prog|No such file
		2|run cq.prog --linux .|not a Linux tree
		2|run cq.prog --known bad.list|expected signature
		2|fuzz nothing|no target
		125|run cq.prog --patch broken.patch|core/cq.c:2
	END
}

@test "--json keeps what was found before Ctrl-C" {
	printf 'signature bug:*\nreason It was planted.\n' >list
	"$CQFUZZ" run cq.prog --sanitizer address --patch bug.patch --known list
	mkfifo errors
	env --default-signal=INT "$CQFUZZ" run cq.prog --sanitizer address --patch bug.patch \
		--known list --search 600 --json >answer 2>errors &
	exec 5<errors
	grep -m 1 'nothing new' <&5
	kill -INT $!
	wait $! || [ $? -eq 130 ]
	output=$(cat answer) answered '.interrupted and .findings[0].known'
}

@test "--json prints an object after Ctrl-C in a build" {
	CQFUZZ_CACHE=$PWD/cache run -130 --separate-stderr \
		timeout --preserve-status -s INT 1 "$CQFUZZ" fuzz cq --json
	answered .interrupted
}

@test "a limit of the machine is no finding" {
	local limit
	for limit in '-s 64' '-v 4000000'; do
		run -2 bash -c "ulimit $limit && exec \"\$@\"" - "$CQFUZZ" run cq.prog --sanitizer address
	done
	run -0 bash -c 'ulimit -S -s 128 && exec "$@"' - "$CQFUZZ" run cq.prog --sanitizer address
}

@test "a known list may come from a pipe, and have any line ends" {
	local end
	for end in '\r' '\r\n'; do
		# shellcheck disable=SC2059
		printf "# A list.${end}signature bug:*${end}reason\xc2\xa0It was planted.$end" >list
		run -0 "$CQFUZZ" run cq.prog --sanitizer address --patch bug.patch --known list
	done
	printf 'signature bug:*\r\n\r\nnonsense\r\n' >wrong
	run -2 "$CQFUZZ" run cq.prog --sanitizer address --known wrong
	said 'wrong:3:'
	run -0 --separate-stderr "$CQFUZZ" fuzz cq pool --time 0.5 --jobs 1 --sanitizer address \
		--patch bug.patch --known <(cat list) --json
	answered '.findings | length > 0 and all(.known)'
}
