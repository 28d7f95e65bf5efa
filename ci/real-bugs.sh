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

try_bug() {
	: >"$work/results"
	for seed in $(seq "$seeds"); do
		time_search "$seed" "$limit" >>"$work/results"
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
