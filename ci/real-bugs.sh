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
# program passes without the edit. Any other new finding is printed.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=ci/real-bug.sh
. "$root/ci/real-bug.sh"

seeds=${SEEDS:-1} limit=${LIMIT:-120}

# search SEED: prints the seconds until the bug was found, and its signature or -.
search() {
	rm -rf "$work/out"
	# shellcheck disable=SC2086 # The targets are a list.
	"$cqfuzz" fuzz $targets --linux "$tree" --patch "$work/bug.patch" --time "$limit" \
		--seed "$1" --no-shrink --json --out "$work/out" >"$work/json" 2>"$work/log" ||
		[ $? -eq 1 ] || fail "$(cat "$work/log")"
	jq -r '[.findings[] | select(.known | not)] | sort_by(.seconds)[] |
		"\(.seconds) \(.signature) \(.file)"' "$work/json" >"$work/findings"
	while read -r seconds signature file; do
		is_the_bug "$file" </dev/null && echo "$seconds $signature" && return
		printf '%s: after %.1f s, another finding: %s\n' "$name" "$seconds" "$signature" >&2
	done <"$work/findings"
	echo "$limit -"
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
	printf '%-30s %-10s %-6s %s/%s %7.1f s  %s\n' "$name" "$class" "$verdict" "$hits" "$seed" \
		"$(cut -d ' ' -f 1 "$work/results" | median)" \
		"$(sort -g "$work/results" | awk 'NR == 1 { print $2 }')"
}

found=0 tried=0
for_each_bug try_bug "$@"
echo "Found $found of $tried, in seconds of search, with a limit of $limit s."
