#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Usage: ci/prune.sh CORPUS INTO [TARGET...] [--linux DIR]
#
# Leaves in INTO, which may be CORPUS itself, a few short programs that reach
# all the code that CORPUS does. Whatever else was in INTO stays.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=ci/common.sh
. "$root/ci/common.sh"

corpus=$1 into=$2
shift 2
[ -d "$corpus" ] || fail "$corpus is not a corpus: run 'make fuzz' first"

run_fuzzer() {
	CQFUZZ_KNOWN=$root/corpus/linux/known.txt \
		"$fuzzer" -artifact_prefix="$work/" -detect_leaks=0 "$@" >"$work/log" 2>&1 || fail "$(tail -n 5 "$work/log")"
}

"$cqfuzz" build --sanitizer address "$@" >"$work/fuzzers"
while read -r fuzzer; do
	target=${fuzzer##*/fuzz-}
	[ -d "$corpus/$target" ] || continue
	kept=$work/kept-$target
	mkdir -p "$kept" "$into/$target"
	# A search may be adding to it meanwhile.
	ls "$corpus/$target" >"$work/before"
	mkdir "$work/parts-$target"
	CQFUZZ_DISTIL_INTO=$work/parts-$target run_fuzzer -runs=0 "$corpus/$target"
	run_fuzzer -set_cover_merge=1 -use_counters=0 "$kept" "$work/parts-$target"
	cp -R "$kept/." "$into/$target"
	if [ "$(realpath "$corpus")" = "$(realpath "$into")" ]; then
		while read -r name; do
			[ -e "$kept/$name" ] || rm -f "$corpus/$target/$name"
		done <"$work/before"
	fi
	echo "$target: kept $(find "$kept" -type f | wc -l) of $(wc -l <"$work/before")"
done <"$work/fuzzers"
