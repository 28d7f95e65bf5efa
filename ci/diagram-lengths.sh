#!/bin/sh
# SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
#
# Usage: ci/diagram-lengths.sh [TREE]
#
# Prints the lines and columns of the diagram of each program in corpus/regressions,
# with its bug put back, and then the median. With a Linux tree, it takes those in
# corpus/linux/findings instead.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
# shellcheck source=ci/common.sh
. "$root/ci/common.sh"

# measure PROGRAM OPTION...
measure() {
	diagram "$@" >"$work/diagram"
	if [ -s "$work/diagram" ]; then
		echo "$(wc -l <"$work/diagram") $(wc -L <"$work/diagram") $(basename "$1" .prog)"
	else
		echo "$1 shows no finding" >&2
	fi
}

if [ $# -gt 0 ]; then
	for file in "$root"/corpus/linux/findings/*.prog; do
		measure "$file" --linux "$1"
	done
else
	for file in "$root"/corpus/regressions/*.prog; do
		measure "$file" --patch "$root/corpus/known-bugs/$(basename "$file" .prog).patch"
	done
fi >"$work/lengths"
sort -n "$work/lengths"
echo "median of $(wc -l <"$work/lengths"): $(median <"$work/lengths") lines"
