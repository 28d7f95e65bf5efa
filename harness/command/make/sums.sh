#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Usage: sums.sh check|record O
#
# Makes the build in O go by the contents of its sources, whatever their dates.
# O/inputs lists each file that the compiler read, by its own account in the .d
# files, with the sum that the file had then.
#
# Before a build, "check" removes whatever was made from a file that has changed,
# and prints the options that tell make to disregard the dates of the others.
# After a build, even a failed one, "record" adds the files that are new to it.
set -eu
export LC_ALL=C

mode=$1 out=$2

# Prints "DEPENDENCY_FILE SOURCE" for all that has been compiled.
dependencies() {
	find "$out" -name '*.d' -exec awk '/^[^ ]*:$/ { nextfile }
		{ for (i = 1; i <= NF; i++) if ($i !~ /(:|\\|\.pch)$/) print FILENAME, $i }' {} + |
		sed 's| \(\./\)*| |'
}

sum_up() {
	xargs -r md5sum 2>/dev/null || true
}

touch "$out/inputs"
case $mode in
check)
	touch "$out/began"
	cut -c35- "$out/inputs" | sum_up | grep -xFf "$out/inputs" >"$out/inputs.new" || true
	dependencies | awk -v sums="$out/inputs.new" '
		BEGIN { while (getline <sums) same[$2] }
		!($2 in same) && !seen[$1]++ { sub(/d$/, "", $1); print $1 "o", $1 "pch", $1 "d" }' |
		xargs rm -f
	mv "$out/inputs.new" "$out/inputs"
	sed 's/^.* /--assume-old=/' "$out/inputs"
	;;
record)
	# A file that was edited during the build is left out, so it counts as changed.
	# shellcheck disable=SC2016
	dependencies | awk -v sums="$out/inputs" '
		BEGIN { while (getline <sums) seen[$2]++ } !seen[$2]++ { print $2 }' |
		xargs -r sh -c 'find -L "$@" ! -cnewer "$0"' "$out/began" 2>/dev/null |
		sum_up >>"$out/inputs"
	;;
esac
