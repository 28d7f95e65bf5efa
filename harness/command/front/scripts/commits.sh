#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Usage: commits.sh TREE RANGE CHECKOUTS MAILBOX
#
# Reads the argument of --commits. MAILBOX gets a mail for each commit of RANGE, and
# this prints the tree that they apply to. That is TREE if it is at that commit, and
# otherwise a checkout in CHECKOUTS. TREE and its repository are only read.
# shellcheck source=harness/command/front/scripts/common.sh
. "$(dirname "$0")/common.sh"

tree=$1 range=$2 checkouts=$3 mailbox=$4

# The user's settings say which repositories are safe, and plumbing ignores the rest.
in_tree() {
	GIT_OPTIONAL_LOCKS=0 command git -C "$tree" -c core.hooksPath=/dev/null -c core.fsmonitor=false "$@"
}

commit() {
	in_tree rev-parse --quiet --verify --end-of-options "${1:-HEAD}^{commit}"
}

show() {
	in_tree diff-tree --patch --binary --relative "$@"
}

# The commits of a merged branch do not apply one after the other.
write_mails() {
	if [ -n "$(in_tree rev-list --merges "$base..$tip")" ]; then
		say "$range has a merge, so it is reviewed as one patch"
		show "$base" "$tip"
	else
		in_tree rev-list --reverse "$base..$tip" |
			show --stdin --abbrev=12 --format='From %H Mon Sep 17 00:00:00 2001%nSubject: %h %s%n%n'
	fi
}

# An index of its own lets git rewrite only the files that differ from last time.
check_out() {
	home=$checkouts/$(realpath -- "$tree" | sha256sum | cut -c-16)
	mkdir -p "$home/linux"
	GIT_INDEX_FILE=$home/index command git -C "$home/linux" --git-dir="$repository" --work-tree=. \
		-c core.hooksPath=/dev/null -c core.fsmonitor=false -c core.sparseCheckout=false \
		-c core.splitIndex=false -c index.sparse=false -c core.autocrlf=false \
		read-tree --reset -u --no-recurse-submodules "$(in_tree rev-parse "$base:./")" ||
		fail 2 "cannot check out $base in $home"
	printf '%s\n' "$home/linux"
}

unset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE
case $range in
*...* | ..) fail 2 "--commits takes a range such as origin/master..HEAD, not '$range'" ;;
*..*) from=${range%%..*} to=${range#*..} ;;
*) fail 2 "--commits takes a range such as $range~1..$range, not '$range'" ;;
esac
repository=$(in_tree rev-parse --absolute-git-dir 2>&1) || fail 2 "--commits needs a git repository in $tree: $repository"
start=$(commit "$from") || fail 2 "--commits $range: $tree has no commit $from"
tip=$(commit "$to") || fail 2 "--commits $range: $tree has no commit $to"
base=$(in_tree merge-base "$start" "$tip") ||
	fail 2 "--commits $range: the two have no common ancestor; a shallow clone needs more history"
mkdir -p -- "$(dirname -- "$mailbox")" || fail 2 "cannot write $mailbox (--out can name another folder)"
write_mails >"$mailbox"
[ -s "$mailbox" ] || fail 2 "--commits $range: no commit of that range changes $tree"
if in_tree diff-index --quiet "$base" -- .; then
	printf '%s\n' "$tree"
else
	check_out
fi
