#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Usage: tree.sh PATH CACHE
#
# Opens the argument of --linux, which is a tree or a tarball of one, and is only
# read. It gets a folder in CACHE, in which "tree" is the tree. Prints the name of
# that folder and the version of Linux.
# shellcheck source=harness/command/front/scripts/common.sh
. "$(dirname "$0")/common.sh"

path=$1 cache=$2
real=$(realpath -e -- "$path" 2>&1) || fail 2 "--linux $path: ${real##*: }"

check_tree() {
	for file in Kbuild Makefile drivers/infiniband/core/cq.c; do
		[ -e "$1/$file" ] || fail 2 "$path is not a Linux tree: it has no $file"
	done
}

unpack() {
	say "unpacking $path, once"
	trap 'rm -rf "$home/partial"' EXIT
	rm -rf "$home/partial"
	mkdir "$home/partial"
	errors=$(XZ_OPT=-T0 TAR_OPTIONS='' tar --extract --no-same-owner --strip-components=1 \
		--file "$real" --directory "$home/partial" 2>&1) ||
		fail 2 "cannot unpack $path as a Linux tree: $(echo "$errors" | head -n 1)"
	check_tree "$home/partial"
	mv "$home/partial" "$home/tree"
}

if [ -d "$real" ]; then
	check_tree "$real"
	identity=$real
else
	[ -f "$real" ] || fail 2 "$path is neither a Linux tree nor a tarball"
	identity=$(cksum <"$real")
fi
name=linux-$(echo "$identity" | sha256sum | cut -c-16)
home=$cache/$name
[ -e "$home/tree" ] || lock "$home"
if [ ! -e "$home/tree" ]; then
	if [ -d "$real" ]; then ln -sfn "$real" "$home/tree"; else unpack; fi
fi
awk -v name="$name" '{ sub(/\r$/, "") } $2 == "=" && !($1 in is) { is[$1] = $3 }
	END { print name, is["VERSION"] "." is["PATCHLEVEL"] "." is["SUBLEVEL"] is["EXTRAVERSION"] }' \
	"$home/tree/Makefile"
