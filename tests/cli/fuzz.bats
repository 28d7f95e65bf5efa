#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
# cqfuzz fuzz, and long campaigns.

load ../helpers

# Until a background campaign in "out" has saved an input.
await_corpus() {
	for _ in $(seq 1200); do
		[ -z "$(find out/corpus -type f 2>/dev/null)" ] || return 0
		sleep 0.1
	done
	return 1
}

@test "every target is clean under both sanitizers" {
	"$CQFUZZ" fuzz --time 15 --json >result
	jq -e '.findings == [] and (.workers | length == 14 and all(.executions > 0))' result
}

@test "a known bug is found, shrunk and explained, and the printed command reproduces it" {
	run -1 "$CQFUZZ" fuzz cq --patch "$RACE_BUG" --no-corpus --seed 1 --sanitizer address
	said CPU0
	said ib_free_cq
	run -1 bash -c "$(grep -A1 '^To reproduce' <<<"$output" | tail -n 1)"
	said FAILED
	ls cqfuzz-out/findings/*/found.prog
}

@test "the JSON has the promised fields" {
	run -1 --separate-stderr "$CQFUZZ" fuzz uobject --json --no-corpus \
		--patch "$BUGS/retryable-ucontext-cleanup.patch"
	jq -e '.executions > 0 and .seconds > 0 and (.findings[0] |
		.kind == "warning" and .known == false and .seconds >= 0 and
		.signature == "warning:uverbs_destroy_ufile_hw")' <<<"$output"
	[ -s "$(jq -r '.findings[0].file' <<<"$output")" ]
}

@test "a known finding is counted and does not fail, unless its condition is unmet" {
	list() {
		printf 'signature warning:uverbs_destroy_ufile_hw\n%s\nreason a test\n' "$1" >known
	}
	search() {
		"$CQFUZZ" fuzz uobject --patch "$BUGS/retryable-ucontext-cleanup.patch" --known known \
			--time 3 --sanitizer address --no-corpus --no-shrink --keep-going --json 2>/dev/null |
			jq -c '[.findings[] | select(.signature == "warning:uverbs_destroy_ufile_hw") | [.known, .count > 1]] | sort'
	}
	list 'when function uverbs_destroy_ufile_hw'
	[ "$(search)" = '[[true,true]]' ]
	list 'when device cpus=1'
	[ "$(search)" = '[[false,true],[true,true]]' ]
	list 'when device cpuz=1'
	run -2 "$CQFUZZ" run "$RACE" --known known
	said "known:2: the device has no number or choice 'cpuz'"
}

@test "Ctrl-C stops cleanly and keeps the corpus" {
	# A background job starts with SIGINT ignored, and cqfuzz would leave it so.
	env --default-signal=INT "$CQFUZZ" fuzz cq --time 600 --out out >log 2>&1 3>&- &
	await_corpus
	kill -INT $!
	wait $!
	grep -q interrupted log
}

@test "a killed campaign leaves no process, and resumes with every file intact" {
	for pause in 0.05 0.3 0.7; do
		"$CQFUZZ" fuzz tasklet --time 600 --out out >log 2>&1 3>&- &
		await_corpus
		sleep "$pause"
		kill -KILL $!
		sleep 0.3
		run -1 pgrep -f "$PWD/out/corpus"
	done
	"$CQFUZZ" fuzz tasklet --time 0.5 --out out
	cd out/corpus/tasklet
	sha1sum -- * | awk '$1 != $2 { bad = 1 } END { exit bad }'
}

@test "two campaigns in one folder do not disturb each other" {
	"$CQFUZZ" fuzz cq --time 3 >clean 2>&1 3>&- &
	run -1 "$CQFUZZ" fuzz cq --patch "$RACE_BUG"
	wait $!
	grep -q 'No findings' clean
}

@test "real threads are clean, and find a bug too" {
	"$CQFUZZ" fuzz all --threads --time 8
	run -1 "$CQFUZZ" fuzz cq --threads --sanitizer address --patch "$BUGS/nes-clean-cq.patch"
	said simdev_poll_cq
}

@test "the CI script passes, and on a bug fails with a summary and SARIF" {
	"$ROOT/ci/campaign.sh" 2 clean
	jq -e '.runs[0].results == []' clean/findings.sarif
	run -1 "$ROOT/ci/campaign.sh" 3 out --patch "$BUGS/retryable-ucontext-cleanup.patch"
	grep -q '^    CPU0' out/summary.md
	jq -e '.runs[0].results | any(.locations[0].physicalLocation.artifactLocation.uri == "core/rdma_core.c")' \
		out/findings.sarif
	ls out/findings/*/found.min.html
}

@test "a plain target takes any bytes, and so does the parser's" {
	head -c 3000 /dev/urandom >noise
	"$("$CQFUZZ" build all --sanitizer address)" noise
	make -s -C "$ROOT" -f harness/command/make/engine.mk O=build/test/address build/test/address/parser-fuzzer
	mkdir corpus
	"$ROOT/build/test/address/parser-fuzzer" -seed=1 -runs=20000 -verbosity=0 corpus "$ROOT/corpus/regressions"
}
