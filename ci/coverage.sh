#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Usage: ci/coverage.sh CORPUS [TARGET...] [--linux DIR]
#
# Replays the folders of CORPUS, or the seeds if there is no such corpus. Prints
# the coverage of each file under test, and writes it to build/coverage/ as HTML.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=ci/common.sh
. "$root/ci/common.sh"

corpus=$1 html=$root/build/coverage
shift
[ -d "$corpus" ] || corpus=$root/corpus/seeds
echo "Coverage of $corpus" >&2

"$cqfuzz" build --coverage --sanitizer address "$@" >"$work/fuzzers"
while read -r fuzzer; do
	target=${fuzzer##*/fuzz-}
	[ -d "$corpus/$target" ] || continue
	LLVM_PROFILE_FILE=$work/$target.profraw CQFUZZ_KNOWN=$root/corpus/linux/known.txt \
		"$fuzzer" -runs=0 -artifact_prefix="$work/" "$corpus/$target" >"$work/log" 2>&1 ||
		fail "an input of $corpus/$target fails: $(grep -m1 SUMMARY "$work/log")"
done <"$work/fuzzers"
llvm llvm-profdata merge -o "$work/profile" "$work"/*.profraw

fuzzer=$(head -n 1 "$work/fuzzers")
cd "${fuzzer%/obj/*}"
# Each target is linked with its own subsystems, so the report takes them all.
# shellcheck disable=SC2046 # No target's name has a space.
set -- $(sed 's|.*/obj/|-object=obj/|' "$work/fuzzers") -instr-profile="$work/profile" -compilation-dir=. -show-region-summary=false \
	-ignore-filename-regex='harness/|\.h$|lib/(refcount|list_debug)'
rm -rf "$html"
llvm llvm-cov show "$@" -format=html -show-branches=count -output-dir="$html"
llvm llvm-cov report "$@" | awk '$1 ~ /\.c$|TOTAL/ {
	printf "%-56s lines %7s of %4d   branches %7s of %4d\n", $1, $7, $5, $10, $8 }'
echo "In detail: $html/index.html"
