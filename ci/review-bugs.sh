#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Usage: ci/review-bugs.sh [PATTERN...]
#
# Reviews each bug of corpus/real-bugs/ whose name starts with a PATTERN twice, for
# LIMIT (60) seconds: as a patch, and with the bug in the tree and its reverse as the
# patch. The first has to say "introduced" and the second "fixed", of at most three
# findings, of which one has a function of the bug on a stack. Neither may say the
# opposite of anything. To save time, a sixth of LIMIT goes to a first review, and the
# rest to a second only if that misses the bug. The last column counts the lines of the
# first finding's diagram. The reviews are kept in build/review-bugs.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=ci/real-bug.sh
. "$root/ci/real-bug.sh"

limit=${LIMIT:-60}

# Makes $broken a tree of links, with the bug in it. One path keeps one warm build.
break_tree() {
	broken=$root/build/review-bugs/$version
	rm -rf "$broken"
	mkdir -p "$broken"
	sed -n 's|^+++ b/||p' "$work/bug.patch" >"$work/files"
	(cd "$tree" && xargs cp --parents --no-preserve=mode -t "$broken" <"$work/files")
	GIT_DIR=/dev/null git -C "$broken" apply --whitespace=nowarn <"$work/bug.patch"
	"$root/harness/command/make/mirror.sh" "$tree" "$broken"
	"$root/ci/real-bug-patch.sh" "$tree" "$name" reverse >"$work/fix.patch"
}

# shows_the_bug FILE...
shows_the_bug() {
	"$cqfuzz" run "$@" --linux "$tree" --patch "$work/bug.patch" --json 2>/dev/null |
		jq -e --arg names "$functions" '[.findings[].parties[].stack[].function] as $seen |
			any($names | split(",")[]; . as $name | $seen | index($name))' >/dev/null
}

# review_for SECONDS TREE PATCH ORIGIN: prints ORIGIN if the review is right, and the count.
review_for() {
	seconds=$1
	shift
	out=$root/build/review-bugs/$name/$3
	rm -rf "$out"
	"$cqfuzz" review --linux "$1" --patch "$2" --time "$seconds" --seed 1 --json \
		--out "$out" >"$work/json" 2>"$work/log" || [ $? -ne 2 ] || fail "$(cat "$work/log")"
	jq -r --arg origin "$3" '.findings[] | select(.origin == $origin) | .file' "$work/json" >"$work/found"
	count=$(wc -l <"$work/found")
	# shellcheck disable=SC2046 # No path here has a space.
	if jq -e --arg origin "$3" 'any(.findings[].origin; . != $origin and . != "preexisting")' "$work/json" >/dev/null; then
		echo "WRONG $count"
	elif [ "$count" -gt 3 ]; then
		echo "too-many $count"
	elif [ "$count" -gt 0 ] && shows_the_bug $(cat "$work/found"); then
		echo "$3 $count"
	else
		echo "missed $count"
	fi
}

review() {
	answer=$(review_for $((limit / 6)) "$@")
	[ "${answer% *}" != missed ] || answer=$(review_for $((limit - limit / 6)) "$@")
	echo "$answer"
}

try_bug() {
	break_tree
	forward=$(review "$tree" "$work/bug.patch" introduced)
	lines=-
	[ ! -s "$work/found" ] ||
		lines=$(diagram "$(head -n 1 "$work/found")" --linux "$tree" --patch "$work/bug.patch" | wc -l)
	backward=$(review "$broken" "$work/fix.patch" fixed)
	printf '%-30s %-14s %-14s %s\n' "$name" "$forward" "$backward" "$lines" | tee -a "$work/table"
}

for_each_bug try_bug "$@"
awk -v limit="$limit" '{ introduced += $2 == "introduced"; fixed += $4 == "fixed" }
	END { print "Of " NR " bugs, " introduced " were called introduced and " fixed " fixed, with a limit of " limit " s." }' "$work/table"
echo "The median diagram has $(awk '$6 != "-" { print $6 }' "$work/table" | median) lines."
