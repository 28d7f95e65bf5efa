#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Usage: ci/confirm-bugs.sh [PATTERN...]
#
# Puts each bug of corpus/real-bugs/ whose name starts with a PATTERN back into Linux,
# searches for LIMIT (60) seconds from SEED (1), and gives the first finding that is the bug
# and fit to boot to `cqfuzz confirm`, shrunk. One that is confirmed is run again with the bug taken
# out, where the kernel has to stay quiet. The exports are kept in build/confirm-bugs.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=ci/real-bug.sh
. "$root/ci/real-bug.sh"

limit=${LIMIT:-60}

# Its export must be complete. Without the edit it must meet no known bug either, which
# the kernel would report in place of staying quiet.
is_fit_to_boot() {
	"$cqfuzz" export "$1" --linux "$tree" --patch "$work/bug.patch" --out "$work/export" --json 2>/dev/null |
		jq -e '.needs == []' >/dev/null &&
		"$cqfuzz" run "$1" --linux "$tree" --json 2>/dev/null |
		jq -e 'all(.findings[]; .kind == "data-race")' >/dev/null
}

# KCSAN's report names no more than the two accesses, so a crash is preferred.
search() {
	for sanitizer in address thread; do
		# shellcheck disable=SC2086 # The targets are a list.
		"$cqfuzz" fuzz $targets --linux "$tree" --patch "$work/bug.patch" --time $((limit / 2)) \
			--sanitizer "$sanitizer" --seed "${SEED:-1}" --keep-going --no-shrink --json --out "$out" \
			>"$work/json" 2>"$work/log" ||
			[ $? -eq 1 ] || fail "$(cat "$work/log")"
		for file in $(jq -r '.findings[] | select(.known | not) | .file' "$work/json"); do
			is_the_bug "$file" || continue
			"$cqfuzz" shrink "$file" --linux "$tree" --patch "$work/bug.patch" \
				--out "$file.min" >"$work/log" 2>&1 || [ $? -eq 1 ] || fail "$(cat "$work/log")"
			file=$file.min
			! { is_the_bug "$file" && is_fit_to_boot "$file"; } || return 0
		done
	done
	return 1
}

# verdict FOLDER OPTION...: prints what the real kernel makes of $file.
verdict() {
	folder=$out/$1 status=0
	shift
	"$cqfuzz" confirm "$file" --linux "$tree" --patch "$work/bug.patch" "$@" --out "$folder" \
		>"$folder.txt" 2>&1 || status=$?
	case $status in
	0) echo quiet ;;
	1) echo confirmed ;;
	*) echo no-verdict ;;
	esac
}

try_bug() {
	out=$root/build/confirm-bugs/$name with=not-found without=- lines=-
	rm -rf "$out"
	if search; then
		lines=$(diagram "$file" --linux "$tree" --patch "$work/bug.patch" | wc -l)
		with=$(verdict with)
	fi
	if [ "$with" = confirmed ]; then
		"$root/ci/real-bug-patch.sh" "$tree" "$name" reverse >"$work/fix.patch"
		without=$(verdict without --patch "$work/fix.patch")
	fi
	printf '%-30s %-10s %-10s %-10s %s\n' "$name" "$class" "$with" "$without" "$lines" | tee -a "$work/table"
}

printf '%-30s %-10s %-10s %-10s %s\n' bug class 'with it' without 'lines of its diagram'
for_each_bug try_bug "$@"
awk '$3 != "not-found" { found++ } $4 == "quiet" { shown++; races += $2 == "race" }
	END { print "Of " NR " bugs, " found + 0 " were found. " shown + 0 " were confirmed and then quiet, " races + 0 " of them races." }' "$work/table"
