#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# What the scripts here share. The sourcing script sets $root first.

: "${root:?}"
cqfuzz=${CQFUZZ:-$root/build/cqfuzz}
clang=${CLANG:-$("$root/harness/command/make/find-clang.sh")}

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 2' HUP INT TERM

fail() {
	echo "${0##*/}: $*" >&2
	exit 1
}

llvm() {
	tool=$("$root/harness/command/make/llvm-tool.sh" "$clang" "$1")
	shift
	"$tool" "$@"
}

# patch_field NAME PATCH: the values of a header line of a known bug.
patch_field() {
	sed -n "/^\$/q; s/^$1: //p" "$2"
}

# is_expected SIGNATURE PATCH: whether that is how the known bug shows.
is_expected() {
	patch_field Expect "$2" >"$work/expected"
	while read -r pattern; do
		# shellcheck disable=SC2254 # It is a pattern.
		case $1 in $pattern) return 0 ;; esac
	done <"$work/expected"
	return 1
}

# hunt PATCH SEED SECONDS [OPTION...]: searches for a known bug, on one core and
# from nothing. Prints the seconds, runs and signature; a miss has the limit and -.
hunt() {
	patch=$1 seed=$2 limit=$3
	shift 3
	"$cqfuzz" fuzz "$(patch_field Target "$patch")" --patch "$patch" --seed "$seed" \
		--time "$limit" --jobs 1 --no-corpus --no-shrink --json --out "$work/hunt" \
		"$@" >"$work/hunt.json" 2>"$work/hunt.log" || [ $? -eq 1 ] ||
		fail "$(cat "$work/hunt.log")"
	jq -r --argjson limit "$limit" '(.findings | min_by(.seconds)) as $first |
		"\($first.seconds // $limit) \(.executions) \($first.signature // "-")"' "$work/hunt.json"
}

# diagram PROGRAM OPTION...: prints it, from its titles to the next empty line.
diagram() {
	"$cqfuzz" explain "$@" 2>/dev/null </dev/null | sed -n '/^CPU[0-9]/,/^$/{/^$/q;p}'
}

# The middle one of the numbers on standard input.
median() {
	sort -g | awk '{ at[NR] = $1 } END { print (at[int((NR + 1) / 2)] + at[int(NR / 2) + 1]) / 2 }'
}

# make_engine FOLDER VARIABLE=VALUE... GOAL...: a build outside cqfuzz's cache.
make_engine() (
	folder=$1
	shift
	# The tests and the linters may build in one folder at once.
	cd "$root" && mkdir -p "$folder" && MAKEFLAGS='' flock "$folder" make -s -j"$(nproc)" -f harness/command/make/engine.mk \
		CLANG="$clang" LINUX= O="$folder" "$@"
)
