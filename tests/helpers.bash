# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
# What the tests of the command share. ci/test.sh sets CQFUZZ and ROOT.
# shellcheck disable=SC2034,SC2154 # The tests use these, and bats sets $output.

bats_require_minimum_version 1.5.0

BUGS=$ROOT/corpus/known-bugs
RACE=$ROOT/corpus/regressions/pre-post-destroy-cq.prog
RACE_BUG=$BUGS/pre-post-destroy-cq.patch

setup() {
	cd "$BATS_TEST_TMPDIR" || return
}

# Whether the last run printed this text.
said() {
	[[ $output == *"$1"* ]] || {
		echo "no '$1' in: $output"
		return 1
	}
}

# json FILTER ARGUMENT...: what jq makes of cqfuzz's answer.
json() {
	local filter=$1
	shift
	"$CQFUZZ" "$@" --json 2>/dev/null | jq -r "$filter"
}

# edit_core FILE SED_SCRIPT: prints that change as a patch.
edit_core() {
	sed "$2" "$ROOT/$1" | diff -u --label "a/$1" --label "b/$1" "$ROOT/$1" - && return 1
	return 0
}

# is_of_this_tree FILE: some reproducers need code that only one Linux has, and say which.
is_of_this_tree() {
	local wanted
	wanted=$(sed -n 's/^# Seen on Linux \([0-9.]*\)\.$/\1/p' "$1")
	[[ $(awk '/^(VERSION|PATCHLEVEL) =/ { printf "%s.", $3 }' "$TREE/Makefile") == "$wanted"* ]]
}

# one_task_returns DEVICE_OPTIONS WANTED: on $LINUX, the operations on stdin return that,
# with no new finding.
one_task_returns() {
	local got
	{
		printf 'cqfuzz 1\ndevice %s\ntask a\n' "$1"
		cat
	} >test.prog
	"$CQFUZZ" run --calls test.prog --linux "$LINUX" --sanitizer address >calls
	got=$(awk '$3 == "=" && !seen[$1]++ { print $4 }' calls | xargs)
	echo "got $got"
	[ "$got" = "$2" ]
}
