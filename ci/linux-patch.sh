#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Usage: ci/linux-patch.sh TABLE TREE [NAME...]
#
# Prints the patch that the named rows of TABLE, or all of them, make to a Linux
# tree. A row is: name | file | function | sed commands to run on that function.
# Unlike a diff, a row fits many versions of Linux. As the function, - is the whole
# file. With ? before it, the row is for code that only some versions have.
set -eu

if [ $# -lt 2 ]; then
	echo "usage: $0 TABLE TREE [NAME...]" >&2
	exit 2
fi
table=$1 tree=$2
shift 2

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

if [ $# -eq 0 ]; then
	grep '^[a-z]' "$table" >"$work/rows"
fi
for name; do
	if ! grep "^$name |" "$table" >>"$work/rows"; then
		echo "$0: $table has no row called $name" >&2
		exit 2
	fi
done

while read -r name _ file _ function _ commands; do
	if [ ! -e "$work/b/$file" ]; then
		mkdir -p "$work/a/${file%/*}" "$work/b/${file%/*}"
		cp "$tree/$file" "$work/a/$file"
		cp "$tree/$file" "$work/b/$file"
	fi
	range="/^\([a-z].*[ *]\)\?${function#\?}(/,/^}/"
	[ "${function#\?}" != - ] || range=
	sed -e "$range{" -e "$commands" -e '}' \
		"$work/b/$file" >"$work/edited"
	if [ "${function#\?}" = "$function" ] && cmp -s "$work/edited" "$work/b/$file"; then
		echo "$0: $name changes nothing in $function() of $file" >&2
		exit 2
	fi
	mv -f "$work/edited" "$work/b/$file"
done <"$work/rows"

cd "$work"
git diff --no-index --no-prefix --no-color --no-ext-diff a b || [ $? -eq 1 ]
