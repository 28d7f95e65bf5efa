#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Usage: line-counts.sh STAGE BINARIES
#
# Prints "BUILT:PATH" for each file that the compiler read for the patched STAGE,
# and then, in lcov's format, which lines of the patched files have run. BINARIES
# holds the stage's engine, and the profiles that runs have left.
# shellcheck source=harness/command/front/scripts/common.sh
. "$(dirname "$0")/common.sh"

clang=${CLANG:-$("$sources/harness/command/make/find-clang.sh")}
llvm() {
	tool=$("$sources/harness/command/make/llvm-tool.sh" "$clang" "$1") ||
		fail 2 "$clang has no $1, which tells whether changed lines ran; on Debian, install its llvm package"
	shift
	"$tool" "$@"
}

find "$1/obj" -name '*.d' -exec awk '{ for (i = 1; i <= NF; i++) if (!seen[$i]++) print "BUILT:" $i }' {} +
cd "$2"
# No file has counters if the patches change none that is built.
grep -q __llvm_covfun engine || exit 0
# The empty profile stands in if no run was made.
: >none.profraw
llvm llvm-profdata merge --failure-mode=all -o lines.profdata ./*.profraw
llvm llvm-cov export -format=lcov -skip-branches -instr-profile=lines.profdata engine
