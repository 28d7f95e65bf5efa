#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# What the benchmarks over corpus/real-bugs/ share. The sourcing script sets $root first.
# shellcheck source=ci/common.sh
. "${root:?}/ci/common.sh"

# for_each_bug FUNCTION [PATTERN...]: calls it for each bug whose name starts with a
# PATTERN, with the bug's columns and $tree set, and its edit in $work/bug.patch.
for_each_bug() {
	action=$1
	shift
	grep -E "^($(echo "${*:-[a-z]}" | tr ' ' '|'))" "$root/corpus/real-bugs/bugs.tsv" >"$work/bugs" ||
		fail "no bug's name starts with $*"
	# shellcheck disable=SC2034 # The action uses them.
	while IFS=$(printf '\t') read -r name version targets class functions _ <&3; do
		tree=$("$root/ci/linux-source.sh" "$version")
		"$root/ci/real-bug-patch.sh" "$tree" "$name" >"$work/bug.patch"
		"$action"
	done 3<"$work/bugs"
}

# is_the_bug FILE: a stack has a function of the bug, and the program passes without it.
is_the_bug() {
	"$cqfuzz" run "$1" --linux "$tree" --patch "$work/bug.patch" --json 2>/dev/null |
		jq -e --arg names "$functions" '[.findings[] | select(.known | not) |
			.parties[].stack[].function] as $seen |
			any($names | split(",")[]; . as $name | $seen | index($name))' >/dev/null &&
		"$cqfuzz" run "$1" --linux "$tree" >/dev/null 2>&1
}
