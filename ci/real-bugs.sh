#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Usage: ci/real-bugs.sh [PATTERN...]
#
# Puts each bug of corpus/real-bugs/ whose name starts with a PATTERN back into
# Debian's Linux, and searches for it from the shipped seeds on every core. The
# search is told nothing but the targets. Most of SEEDS (1) searches, of up to
# LIMIT (120) seconds each, have to find it. They stop once that is decided.
#
# A finding counts if one of its stacks has a function of the bug, and its
# program passes without the edit. The search goes on past any other new finding,
# which is printed.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=ci/real-bug.sh
. "$root/ci/real-bug.sh"

seeds=${SEEDS:-1} limit=${LIMIT:-120}

# Sets $file to a finding that counts, if there is one. Each is judged only once.
judge_findings() {
	# shellcheck disable=SC2045 # The names are made of letters and dashes.
	for folder in $(ls -tr "$work/out/findings" 2>/dev/null); do
		file=$work/out/findings/$folder/found.prog
		[ -f "$file" ] || continue
		! grep -qxF "$file" "$work/judged" || continue
		echo "$file" >>"$work/judged"
		is_the_bug "$file" </dev/null && return
	done
	file=
	return 1
}

# search SEED: prints the seconds until the bug was found, how many other findings
# came before it, and its signature or -.
search() {
	rm -rf "$work/out"
	: >"$work/judged"
	# shellcheck disable=SC2086 # The targets are a list.
	"$cqfuzz" fuzz $targets --linux "$tree" --patch "$work/bug.patch" --time "$limit" --keep-going \
		--seed "$1" --no-shrink --json --out "$work/out" >"$work/json" 2>"$work/log" &
	searcher=$! file=
	until judge_findings || [ -s "$work/json" ] || ! kill -0 $searcher 2>/dev/null; do
		sleep 0.2
	done
	kill $searcher 2>/dev/null || true
	status=0
	wait $searcher 2>/dev/null || status=$?
	# It has found nothing or something, or has ended by the signal above.
	case $status in 0 | 1 | 143) ;; *) fail "$(cat "$work/log")" ;; esac
	[ -n "$file" ] || judge_findings || true
	jq -r --arg file "$file" --arg limit "$limit" '[.findings[] | select(.known | not)] |
		(map(select(.file == $file))[0] // { seconds: ($limit | tonumber), signature: "-" }) as $bug |
		map(select(.seconds < $bug.seconds)) | (.[] | "other \(.signature)"),
		"\($bug.seconds) \(length) \($bug.signature)"' "$work/json" >"$work/verdict"
	sed -n "s/^other /$name: another finding came first: /p" "$work/verdict" >&2
	tail -n 1 "$work/verdict"
}

try_bug() {
	: >"$work/results"
	for seed in $(seq "$seeds"); do
		search "$seed" >>"$work/results"
		hits=$(grep -vc ' -$' "$work/results" || true)
		if [ $((2 * hits)) -gt "$seeds" ] || [ $((2 * (seed - hits))) -ge "$seeds" ]; then
			break
		fi
	done
	verdict=missed tried=$((tried + 1))
	[ $((2 * hits)) -le "$seeds" ] || verdict=found found=$((found + 1))
	[ $verdict = missed ] || [ "$(cut -d ' ' -f 2 "$work/results" | median)" != 0 ] || first=$((first + 1))
	seconds=$(cut -d ' ' -f 1 "$work/results" | median)
	echo "$seconds" >>"$work/times"
	printf '%-30s %-10s %-6s %s/%s %7.1f s  %s\n' "$name" "$class" "$verdict" "$hits" "$seed" \
		"$seconds" "$(sort -g "$work/results" | awk 'NR == 1 { print $3 }')"
}

found=0 first=0 tried=0
for_each_bug try_bug "$@"
echo "Found $found of $tried, in seconds of search, with a limit of $limit s; $first as the first new finding."
printf 'With a miss counted as the limit, the median is %.1f s and the geometric mean %.2f s.\n' \
	"$(median <"$work/times")" "$(awk '{ sum += log($1) } END { print exp(sum / NR) }' "$work/times")"
