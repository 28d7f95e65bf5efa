#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Usage: ci/real-bug-patch.sh TREE NAME [reverse]
#
# Prints the patch that puts the bug NAME of corpus/real-bugs/ back into TREE, or the
# one that then takes it out again.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=ci/common.sh
. "$root/ci/common.sh"

[ $# -eq 2 ] || [ "${3-}" = reverse ] || fail "usage: $0 TREE NAME [reverse]"
awk -F '\t' -v name="$2" '$1 == name' "$root/corpus/real-bugs/edits.tsv" >"$work/edits"
[ -s "$work/edits" ] || fail "no bug is called $2"

cut -f 2 "$work/edits" | sort -u | while read -r file; do
	perl -0pe "$(awk -F '\t' -v file="$file" '$2 == file { print $3 " or die;" }' "$work/edits")" \
		"$1/$file" >"$work/edited" 2>/dev/null || fail "$2 does not fit $1/$file"
	old=$1/$file new=$work/edited
	[ $# -eq 2 ] || old=$work/edited new=$1/$file
	diff -u --label "a/$file" --label "b/$file" "$old" "$new" || [ $? -eq 1 ]
done
