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

# is_the_bug FILE [OPTION...]: a stack has a function of the bug, and the program passes
# without it. The options are for the run with the bug.
is_the_bug() {
	"$cqfuzz" run "$@" --linux "$tree" --patch "$work/bug.patch" --json 2>/dev/null |
		jq -e --arg names "$functions" '[.findings[] | select(.known | not) |
			.parties[].stack[].function] as $seen |
			any($names | split(",")[]; . as $name | $seen | index($name))' >/dev/null &&
		"$cqfuzz" run "$1" --linux "$tree" >/dev/null 2>&1
}

# judge_findings [OPTION...]: sets $file to a finding that counts, if there is one. Each is
# judged only once. The options are those of the search.
judge_findings() {
	# A run on real threads does not repeat, so the simulator searches around its program.
	case " $* " in *" --threads "*) set -- --search 2 --out "$work/around" ;; *) set -- ;; esac
	# shellcheck disable=SC2045 # The names are made of letters and dashes.
	for folder in $(ls -tr "$work/out/findings" 2>/dev/null); do
		file=$work/out/findings/$folder/found.prog
		[ -f "$file" ] || continue
		! grep -qxF "$file" "$work/judged" || continue
		echo "$file" >>"$work/judged"
		is_the_bug "$file" "$@" </dev/null && return
	done
	file=
	return 1
}

# time_search SEED SECONDS [OPTION...]: prints the seconds until the bug was found, how
# many other findings came before it, and its signature or -.
time_search() {
	seed=$1 limit=$2
	shift 2
	rm -rf "$work/out"
	: >"$work/judged"
	# shellcheck disable=SC2086 # The targets are a list.
	"$cqfuzz" fuzz $targets --linux "$tree" --patch "$work/bug.patch" --time "$limit" --keep-going \
		--seed "$seed" --no-shrink --json --out "$work/out" "$@" >"$work/json" 2>"$work/log" &
	searcher=$! file=
	until judge_findings "$@" || [ -s "$work/json" ] || ! kill -0 $searcher 2>/dev/null; do
		sleep 0.2
	done
	kill $searcher 2>/dev/null || true
	status=0
	wait $searcher 2>/dev/null || status=$?
	# It has found nothing or something, or has ended by the signal above.
	case $status in 0 | 1 | 143) ;; *) fail "$(cat "$work/log")" ;; esac
	[ -n "$file" ] || judge_findings "$@" || true
	jq -r --arg file "$file" --arg limit "$limit" '[.findings[] | select(.known | not)] |
		(map(select(.file == $file))[0] // { seconds: ($limit | tonumber), signature: "-" }) as $bug |
		map(select(.seconds < $bug.seconds)) | (.[] | "other \(.signature)"),
		"\($bug.seconds) \(length) \($bug.signature)"' "$work/json" >"$work/verdict"
	sed -n "s/^other /$name: another finding came first: /p" "$work/verdict" >&2
	tail -n 1 "$work/verdict"
}
